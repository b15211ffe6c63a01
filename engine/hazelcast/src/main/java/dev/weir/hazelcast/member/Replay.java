package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Brings a backup to the owner's state without sending all of a ledger: it repeats a call at the owner's time. A backup
 * that misses one is found and copied anew by Hazelcast.
 */
@SuppressWarnings({"serial", "NullAway.Init"})
final class Replay extends Processor {
    private Call call;
    private boolean first;
    private long now;
    private long clusterTime;

    Replay() {}

    Replay(Call call, boolean first, long now, long clusterTime) {
        this.call = call;
        this.first = first;
        this.now = now;
        this.clusterTime = clusterTime;
    }

    @Override
    public long @Nullable [] process(Map.Entry<String, Object> entry) {
        // A backup's entry outlives the owner's by a little.
        Ledger ledger = !first && entry.getValue() instanceof Ledger known ? known : new Ledger();
        if (!ledger.hasApplied(call)) {
            ledger.apply(call, now, clusterTime);
            set(entry, ledger, ledger.secondsToLive(now, clusterTime));
        }
        return null;
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        call.write(out);
        out.writeBoolean(first);
        out.writeLong(now);
        out.writeLong(clusterTime);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        call = Call.read(in);
        first = in.readBoolean();
        now = in.readLong();
        clusterTime = in.readLong();
    }
}
