package dev.weir.hazelcast.member;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call on a {@link Bin}. Backups aren't kept up to date: a response that is lost can be made again. */
@SuppressWarnings({"serial", "NullAway.Init"})
public final class UseBin extends Processor implements HazelcastInstanceAware {
    private static final int GET = 0;
    private static final int PUT = 1;
    private static final int LEASE = 2;
    private static final int RELEASE = 3;

    private int action;
    private String id;
    private long[] value;
    private long[] numbers;
    private HazelcastInstance member;

    UseBin() {}

    private UseBin(int action, String id, long[] value, long... numbers) {
        this.action = action;
        this.id = id;
        this.value = value;
        this.numbers = numbers;
    }

    /** The answer is the value, or empty. */
    public static UseBin get(String id) {
        return new UseBin(GET, id, new long[0]);
    }

    public static UseBin put(String id, long[] value, long cost, long capacity, long millis) {
        return new UseBin(PUT, id, value, cost, capacity, millis);
    }

    /** The answer is empty if another has the lease. */
    public static UseBin lease(String id, long holder, long millis) {
        return new UseBin(LEASE, id, new long[0], holder, millis);
    }

    public static UseBin release(String id, long holder) {
        return new UseBin(RELEASE, id, new long[0], holder);
    }

    @Override
    public long[] process(Map.Entry<String, Object> entry) {
        long now = member.getCluster().getClusterTime();
        Bin bin = entry.getValue() instanceof Bin known ? known : new Bin();
        boolean granted = false;
        switch (action) {
            case GET -> {
                return bin.get(id, now);
            }
            case PUT -> bin.put(id, value, numbers[0], numbers[1], now, numbers[2]);
            case LEASE -> granted = bin.lease(id, numbers[0], now, numbers[1]);
            case RELEASE -> bin.release(id, numbers[0]);
            default -> throw new IllegalArgumentException("unknown action " + action);
        }
        set(entry, bin, Math.max(0, bin.expires() - now) / 1000 + 2);
        return new long[granted ? 1 : 0];
    }

    @Override
    public @Nullable EntryProcessor<String, Object, long[]> getBackupProcessor() {
        return null;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        out.writeByte(action);
        out.writeString(id);
        out.writeLongArray(value);
        out.writeLongArray(numbers);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        action = in.readByte();
        id = Format.readText(in);
        value = Objects.requireNonNull(in.readLongArray());
        numbers = Objects.requireNonNull(in.readLongArray());
    }
}
