package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a backup the value that the owner computed. */
@SuppressWarnings({"serial", "NullAway.Init"})
final class Copy extends Processor {
    private Object value;
    private long seconds;

    Copy() {}

    Copy(Object value, long seconds) {
        this.value = value;
        this.seconds = seconds;
    }

    @Override
    public long @Nullable [] process(Map.Entry<String, Object> entry) {
        set(entry, value, seconds);
        return null;
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        out.writeObject(value);
        out.writeLong(seconds);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        value = Objects.requireNonNull(in.readObject());
        seconds = in.readLong();
    }
}
