package dev.weir.hazelcast.member;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the response cache's purge log and reads it. The log is its epoch, the position of its first label, the
 * cluster time at which its TTL is due for renewal, and the labels.
 */
@SuppressWarnings({"serial", "NullAway.Init"})
public final class TradePurges extends Processor implements HazelcastInstanceAware {
    private static final int HEAD = 3;

    private long epoch;
    private long position;
    private long newEpoch;
    private long[] labels;
    private int keep;
    private long seconds;
    private HazelcastInstance member;
    private @Nullable Copy backup;

    TradePurges() {}

    public TradePurges(long epoch, long position, long newEpoch, long[] labels, int keep, long seconds) {
        this.epoch = epoch;
        this.position = position;
        this.newEpoch = newEpoch;
        this.labels = labels;
        this.keep = keep;
        this.seconds = seconds;
    }

    @Override
    public long[] process(Map.Entry<String, Object> entry) {
        long now = member.getCluster().getClusterTime();
        long[] log = entry.getValue() instanceof long[] known
                        && (known[0] != epoch || position <= known[1] + known.length - HEAD)
                ? known
                : new long[] {newEpoch, 0, 0};
        if (labels.length > 0 || now >= log[2]) {
            int dropped = Math.min(log.length - HEAD, Math.max(0, log.length - HEAD + labels.length - keep));
            LongStream head = LongStream.of(log[0], log[1] + dropped, now + seconds * 1000 / 2);
            LongStream kept = Arrays.stream(log, HEAD + dropped, log.length);
            log = LongStream.concat(head, LongStream.concat(kept, Arrays.stream(labels)))
                    .toArray();
            set(entry, log, seconds);
            backup = new Copy(log, seconds);
        }
        long from = log[0] == epoch ? Math.max(position, log[1]) : log[1];
        return LongStream.concat(
                        LongStream.of(log[0], from), Arrays.stream(log, (int) (HEAD + from - log[1]), log.length))
                .toArray();
    }

    @Override
    public @Nullable EntryProcessor<String, Object, long[]> getBackupProcessor() {
        return backup;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        out.writeLong(epoch);
        out.writeLong(position);
        out.writeLong(newEpoch);
        out.writeLongArray(labels);
        out.writeInt(keep);
        out.writeLong(seconds);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        epoch = in.readLong();
        position = in.readLong();
        newEpoch = in.readLong();
        labels = Objects.requireNonNull(in.readLongArray());
        keep = in.readInt();
        seconds = in.readLong();
    }
}
