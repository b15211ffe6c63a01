package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Values of the response cache, oldest first, and the leases on filling them. Hazelcast's own limits on a map's bytes
 * are estimates, so a bin keeps count itself. Times are cluster time. Like a {@link Ledger}, it needs no lock.
 */
final class Bin implements DataSerializable {
    private final Map<String, Item> values = new LinkedHashMap<>();
    private final Map<String, Item> leases = new LinkedHashMap<>();
    private long size;
    private long lastExpiry;

    long[] get(String id, long now) {
        Item item = values.get(id);
        return item == null || item.expires <= now ? new long[0] : item.words;
    }

    void put(String id, long[] words, long cost, long capacity, long now, long millis) {
        Item old = values.remove(id);
        size += cost - (old == null ? 0 : old.cost);
        for (Iterator<Item> items = values.values().iterator(); items.hasNext(); ) {
            Item oldest = items.next();
            if (size <= capacity && oldest.expires > now) {
                break;
            }
            size -= oldest.cost;
            items.remove();
        }
        values.put(id, new Item(words, cost, now + millis));
        lastExpiry = Math.max(lastExpiry, now + millis);
    }

    /** Also true for the holder itself, since Hazelcast may run a call twice. */
    boolean lease(String id, long holder, long now, long millis) {
        leases.values().removeIf(lease -> lease.expires <= now);
        return leases.computeIfAbsent(id, free -> new Item(new long[] {holder}, 0, now + millis)).words[0] == holder;
    }

    void release(String id, long holder) {
        leases.computeIfPresent(id, (same, lease) -> lease.words[0] == holder ? null : lease);
    }

    /** When nothing in it is of use any more. */
    long expires() {
        return leases.values().stream().mapToLong(lease -> lease.expires).reduce(lastExpiry, Math::max);
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        Format.writeVersion(out);
        out.writeLong(size);
        out.writeLong(lastExpiry);
        for (Map<String, Item> items : List.of(values, leases)) {
            out.writeInt(items.size());
            for (Map.Entry<String, Item> item : items.entrySet()) {
                out.writeString(item.getKey());
                out.writeLongArray(item.getValue().words);
                out.writeLong(item.getValue().cost);
                out.writeLong(item.getValue().expires);
            }
        }
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        Format.readVersion(in);
        size = in.readLong();
        lastExpiry = in.readLong();
        for (Map<String, Item> items : List.of(values, leases)) {
            for (int i = in.readInt(); i > 0; i--) {
                items.put(
                        Format.readText(in),
                        new Item(Objects.requireNonNull(in.readLongArray()), in.readLong(), in.readLong()));
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Item(long[] words, long cost, long expires) {}
}
