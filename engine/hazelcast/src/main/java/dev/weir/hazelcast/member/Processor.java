package dev.weir.hazelcast.member;

import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.ExtendedMapEntry;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * An entry processor that writes itself. Hazelcast finds it by its class name, so a cluster needs the jar and no
 * configuration. Its fields are set by a constructor or by {@link #read}, and Java serialization is never used.
 */
abstract class Processor implements EntryProcessor<String, Object, long[]>, DataSerializable {
    private static final long serialVersionUID = 1;

    /** Hazelcast keeps expiry times in 32 bits of seconds. */
    private static final long LONGEST_LIFE_SECONDS = TimeUnit.DAYS.toSeconds(20 * 365);

    abstract void write(ObjectDataOutput out) throws IOException;

    abstract void read(ObjectDataInput in) throws IOException;

    @Override
    public final void writeData(ObjectDataOutput out) throws IOException {
        Format.writeVersion(out);
        write(out);
    }

    @Override
    public final void readData(ObjectDataInput in) throws IOException {
        Format.readVersion(in);
        read(in);
    }

    /** The one way that entries are written, so that each has a TTL. */
    static void set(Map.Entry<String, Object> entry, Object value, long seconds) {
        ((ExtendedMapEntry<String, Object>) entry)
                .setValue(value, Math.min(seconds, LONGEST_LIFE_SECONDS), TimeUnit.SECONDS);
    }
}
