package dev.weir.hazelcast.member;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.algorithm.Meter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A task that a member can only read if it has the jar and knows all these meters. It answers with the cluster time. */
@SuppressWarnings("NullAway.Init")
public final class Probe implements Callable<Long>, DataSerializable, HazelcastInstanceAware {
    private final List<Meter> meters;
    private HazelcastInstance member;

    Probe() {
        this(List.of());
    }

    public Probe(List<Meter> meters) {
        this.meters = new ArrayList<>(meters);
    }

    @Override
    public Long call() {
        return member.getCluster().getClusterTime();
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        Format.writeVersion(out);
        out.writeInt(meters.size());
        for (Meter meter : meters) {
            Format.writeMeter(out, meter);
        }
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        Format.readVersion(in);
        for (int count = in.readInt(); count > 0; count--) {
            meters.add(Format.readMeter(in));
        }
    }
}
