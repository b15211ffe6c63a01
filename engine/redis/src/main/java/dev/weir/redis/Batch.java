package dev.weir.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.store.Claim;
import dev.weir.store.shared.Item;
import dev.weir.store.shared.Operation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Operations as the arguments of decide.lua, and its reply as their readings. Indexes count from 1, as Lua's do. */
final class Batch {
    private static final int QUOTA_BYTES = 2 + 6 * Double.BYTES;
    private static final int OPERATION_BYTES = 1 + Integer.BYTES + 2 * Double.BYTES;
    private static final int ITEM_BYTES = 1 + 2 * Integer.BYTES + 2 * Double.BYTES;

    /** Two calendar windows from this far back reach as far ahead, even over a day of 23 hours. */
    private static final long CLOCK_DOUBT = TimeUnit.HOURS.toMicros(11);

    private final List<Operation> operations;
    private final List<Object> keys = new ArrayList<>();
    private final ByteBuffer packed;
    private final ByteBuffer quotas;

    /** Takes a rough idea of the store's time, by which it chooses the calendar windows to send. */
    Batch(List<Operation> operations, KeyNames names, long storeTime) {
        this.operations = operations;
        int items = 0;
        for (Operation operation : operations) {
            items += operation.items().size();
        }
        packed = buffer(operations.size() * OPERATION_BYTES + items * ITEM_BYTES);
        Map<String, Integer> keyIndexes = new HashMap<>(2 * items);
        IdentityHashMap<Meter, Integer> quotaIndexes = new IdentityHashMap<>(4);
        List<Item> firstUsers = new ArrayList<>();
        for (Operation operation : operations) {
            packed.put(code(operation.kind())).putInt(operation.items().size());
            put(packed, operation.patience(), operation.hold());
            for (Item item : operation.items()) {
                String key = names.state(item.counter(), item.key());
                packed.putInt(index(keyIndexes, key, keys, key));
                packed.putInt(index(quotaIndexes, item.meter(), firstUsers, item));
                put(packed, item.cost(), item.stamp());
                packed.put(code(item.role()));
            }
        }
        quotas = buffer(firstUsers.size() * QUOTA_BYTES);
        firstUsers.forEach(item -> putQuota(item, storeTime));
    }

    List<Object> keys() {
        return keys;
    }

    @SuppressWarnings("ByteBufferBackingArray") // both were allocated here
    Object[] arguments() {
        return new Object[] {quotas.array(), packed.array()};
    }

    void read(byte[] reply) {
        ByteBuffer in = ByteBuffer.wrap(reply).order(LITTLE_ENDIAN);
        for (Operation operation : operations) {
            if (operation.kind() == Operation.Kind.CHARGE || operation.kind() == Operation.Kind.PEEK) {
                for (Item item : operation.items()) {
                    item.set(next(in), next(in), next(in), next(in), next(in));
                    item.unsettled(in.get() == 1);
                }
            }
        }
    }

    private void putQuota(Item item, long storeTime) {
        Quota quota = item.meter().quota();
        Window window = quota.window();
        quotas.put(code(quota.algorithm())).put((byte) (quota.queues() ? 1 : 0));
        put(quotas, quota.permits(), window.micros());
        long option = switch (quota.algorithm()) {
            case TOKEN_BUCKET, LEAKY_BUCKET -> lowestRate(item);
            case FIXED_WINDOW -> window.followsCalendar() ? storeTime - CLOCK_DOUBT : 0;
            case SLIDING_LOG, DISTINCT -> 1;
            case SLIDING_WINDOW, BAN, LEASE -> 0;
        };
        put(quotas, quota.burst(), option);
        if (quota.algorithm() == Algorithm.FIXED_WINDOW && window.followsCalendar()) {
            long firstEnd = window.end(option);
            put(quotas, firstEnd, window.end(firstEnd));
        } else {
            put(quotas, 0, 0);
        }
    }

    /** A key must last until it has drained for whichever tier its client is in next. */
    private static long lowestRate(Item item) {
        long lowest = Long.MAX_VALUE;
        for (Meter meter : item.counter().meters()) {
            lowest = Math.min(lowest, meter.quota().permits());
        }
        return lowest;
    }

    private static byte code(Algorithm algorithm) {
        return switch (algorithm) {
            case TOKEN_BUCKET, LEAKY_BUCKET -> 1;
            case FIXED_WINDOW -> 2;
            case SLIDING_WINDOW, SLIDING_LOG -> 3;
            case BAN -> 4;
            case DISTINCT, LEASE -> 5;
        };
    }

    private static byte code(Claim.Role role) {
        return switch (role) {
            case TAKE, RESERVE -> 1;
            case CHECK -> 2;
            case FORCE -> 3;
        };
    }

    private static byte code(Operation.Kind kind) {
        return switch (kind) {
            case CHARGE -> 1;
            case PEEK -> 2;
            case REFUND -> 3;
            case RESET -> 4;
        };
    }

    /** The place of {@code key}'s entry in {@code list}, which gets one if it has none. */
    private static <K, E> int index(Map<K, Integer> indexes, K key, List<E> list, E entry) {
        Integer known = indexes.putIfAbsent(key, list.size() + 1);
        if (known != null) {
            return known;
        }
        list.add(entry);
        return list.size();
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
    }

    private static void put(ByteBuffer out, long first, long second) {
        out.putDouble((double) first).putDouble((double) second);
    }

    private static long next(ByteBuffer in) {
        return (long) in.getDouble();
    }
}
