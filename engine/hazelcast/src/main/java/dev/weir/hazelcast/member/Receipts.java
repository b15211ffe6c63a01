package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The last call by which each node changed an entry. When a member leaves, Hazelcast runs its unanswered calls again
 * on the backup, which may have their effect already. A receipt is backed up with that effect, and is kept until its
 * call is void anyway.
 */
final class Receipts {
    /** For the little by which members differ on the cluster time. */
    static final long MARGIN_MILLIS = 2000;

    private final List<Receipt> receipts = new ArrayList<>(1);

    /** Whether this call, or a later one from its node, has been applied. */
    boolean cover(Call call) {
        for (Receipt receipt : receipts) {
            if (receipt.node() == call.node()) {
                return receipt.sequence() >= call.sequence();
            }
        }
        return false;
    }

    void add(Call call, long clusterTime) {
        receipts.removeIf(receipt -> receipt.node() == call.node() || receipt.until() <= clusterTime);
        receipts.add(new Receipt(call.node(), call.sequence(), call.notAfter() + MARGIN_MILLIS));
    }

    /** The cluster time until which one of them is needed. */
    long until() {
        long until = 0;
        for (Receipt receipt : receipts) {
            until = Math.max(until, receipt.until());
        }
        return until;
    }

    void write(ObjectDataOutput out) throws IOException {
        out.writeInt(receipts.size());
        for (Receipt receipt : receipts) {
            out.writeLong(receipt.node());
            out.writeLong(receipt.sequence());
            out.writeLong(receipt.until());
        }
    }

    void read(ObjectDataInput in) throws IOException {
        for (int count = in.readInt(); count > 0; count--) {
            receipts.add(new Receipt(in.readLong(), in.readLong(), in.readLong()));
        }
    }

    private record Receipt(long node, long sequence, long until) {}
}
