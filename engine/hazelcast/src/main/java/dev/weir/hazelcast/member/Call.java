package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import dev.weir.hazelcast.member.Step.Action;
import dev.weir.hazelcast.member.Step.Limit;
import dev.weir.hazelcast.member.Step.Part;
import dev.weir.hazelcast.member.Step.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A node's batch of steps for one shard.
 *
 * @param sequence higher than in the node's earlier calls for this shard
 * @param notAfter the cluster time, in milliseconds, from which the call is void
 * @param maxKeys how many the shard is to keep
 */
public record Call(long node, long sequence, long notAfter, int maxKeys, List<Step> steps) {
    private static final Action[] ACTIONS = Action.values();
    private static final Role[] ROLES = Role.values();

    /** A limit is written in full where it first appears, and by its number after that. */
    @SuppressWarnings("EnumOrdinal")
    void write(ObjectDataOutput out) throws IOException {
        out.writeLong(node);
        out.writeLong(sequence);
        out.writeLong(notAfter);
        out.writeInt(maxKeys);
        out.writeInt(steps.size());
        List<Limit> limits = new ArrayList<>();
        for (Step step : steps) {
            out.writeByte(step.action().ordinal());
            out.writeLong(step.patience());
            out.writeLong(step.hold());
            out.writeInt(step.parts().size());
            for (Part part : step.parts()) {
                int number = limits.indexOf(part.limit());
                out.writeInt(number);
                if (number < 0) {
                    limits.add(part.limit());
                    out.writeString(part.limit().counter());
                    Format.writeMeter(out, part.limit().meter());
                }
                out.writeString(part.key());
                out.writeByte(part.role().ordinal());
                out.writeLong(part.cost());
                out.writeLong(part.stamp());
            }
        }
    }

    static Call read(ObjectDataInput in) throws IOException {
        Call call = new Call(in.readLong(), in.readLong(), in.readLong(), in.readInt(), new ArrayList<>());
        List<Limit> limits = new ArrayList<>();
        for (int steps = in.readInt(); steps > 0; steps--) {
            Step step = new Step(ACTIONS[in.readUnsignedByte()], new ArrayList<>(), in.readLong(), in.readLong());
            for (int parts = in.readInt(); parts > 0; parts--) {
                int number = in.readInt();
                if (number < 0) {
                    number = limits.size();
                    limits.add(new Limit(Format.readText(in), Format.readMeter(in)));
                }
                step.parts()
                        .add(new Part(
                                limits.get(number),
                                Format.readText(in),
                                ROLES[in.readUnsignedByte()],
                                in.readLong(),
                                in.readLong()));
            }
            call.steps().add(step);
        }
        return call;
    }
}
