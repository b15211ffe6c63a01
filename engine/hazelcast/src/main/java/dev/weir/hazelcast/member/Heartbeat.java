package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Notes a node in the list of a namespace's nodes, which is pairs of a node and the cluster time until which it
 * counts. The answer is how many there are, and the cluster time.
 */
@SuppressWarnings("serial")
public final class Heartbeat extends OwnerProcessor {
    private long node;
    private long lifeMillis;

    Heartbeat() {}

    public Heartbeat(long node, long lifeMillis) {
        this.node = node;
        this.lifeMillis = lifeMillis;
    }

    @Override
    public long[] process(Map.Entry<String, Object> entry) {
        long clusterTime = clusterTime();
        LongStream.Builder alive = LongStream.builder().add(node).add(clusterTime + lifeMillis);
        if (entry.getValue() instanceof long[] known) {
            for (int i = 0; i < known.length; i += 2) {
                if (known[i] != node && known[i + 1] > clusterTime) {
                    alive.add(known[i]).add(known[i + 1]);
                }
            }
        }
        long[] nodes = alive.build().toArray();
        long seconds = lifeMillis / 1000 + 2;
        set(entry, nodes, seconds);
        backup = new Copy(nodes, seconds);
        return new long[] {nodes.length / 2, clusterTime};
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        out.writeLong(node);
        out.writeLong(lifeMillis);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        node = in.readLong();
        lifeMillis = in.readLong();
    }
}
