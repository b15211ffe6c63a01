package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import dev.weir.time.SystemClock;
import java.io.IOException;
import java.util.Map;

/** Runs a {@link Call} on the member that owns its shard, by that member's clock, and at most once. */
@SuppressWarnings({"serial", "NullAway.Init"})
public final class Decide extends OwnerProcessor {
    private static final SystemClock CLOCK = new SystemClock();

    private Call call;

    Decide() {}

    public Decide(Call call) {
        this.call = call;
    }

    @Override
    public long[] process(Map.Entry<String, Object> entry) {
        backup = null;
        long clusterTime = clusterTime();
        if (clusterTime >= call.notAfter()) {
            return new long[] {Answer.LATE};
        }
        Ledger ledger = entry.getValue() == null ? new Ledger() : (Ledger) entry.getValue();
        if (ledger.hasApplied(call)) {
            return new long[] {Answer.REPEATED};
        }
        long now = CLOCK.getAsLong();
        long revision = ledger.revision();
        long[] answer = ledger.apply(call, now, clusterTime);
        if (ledger.revision() != revision) {
            set(entry, ledger, ledger.secondsToLive(now, clusterTime));
            backup = new Replay(call, revision == 0, now, clusterTime);
        }
        return answer;
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        call.write(out);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        call = Call.read(in);
    }
}
