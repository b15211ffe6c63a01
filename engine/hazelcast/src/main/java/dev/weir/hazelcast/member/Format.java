package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/** The version that starts every stored value and message, and how a meter travels. */
final class Format {
    private static final int VERSION = 1;

    /** A meter starts with its place in this list, so it may only grow at its end. */
    private static final List<Algorithm> KINDS = List.of(
            Algorithm.SLIDING_WINDOW,
            Algorithm.SLIDING_LOG,
            Algorithm.FIXED_WINDOW,
            Algorithm.TOKEN_BUCKET,
            Algorithm.LEAKY_BUCKET,
            Algorithm.BAN,
            Algorithm.DISTINCT,
            Algorithm.LEASE);

    private Format() {}

    static void writeVersion(ObjectDataOutput out) throws IOException {
        out.writeByte(VERSION);
    }

    static void readVersion(ObjectDataInput in) throws IOException {
        int version = in.readUnsignedByte();
        if (version != VERSION) {
            throw unknown("format " + version);
        }
    }

    static void writeMeter(ObjectDataOutput out, Meter meter) throws IOException {
        Quota quota = meter.quota();
        out.writeByte(KINDS.indexOf(quota.algorithm()));
        out.writeLong(quota.permits());
        out.writeLong(quota.window().micros());
        out.writeInt(quota.window().months());
        out.writeString(quota.window().zone().getId());
        out.writeLong(quota.burst());
        out.writeBoolean(quota.queues());
    }

    static Meter readMeter(ObjectDataInput in) throws IOException {
        int kind = in.readUnsignedByte();
        if (kind >= KINDS.size()) {
            throw unknown("kind of limit " + kind);
        }
        long permits = in.readLong();
        Window window = new Window(in.readLong(), in.readInt(), ZoneId.of(readText(in)));
        return new Quota(KINDS.get(kind), permits, window, in.readLong(), in.readBoolean()).meter();
    }

    static String readText(ObjectDataInput in) throws IOException {
        return Objects.requireNonNull(in.readString());
    }

    private static IOException unknown(String what) {
        return new IOException("this member's weir-hazelcast-member.jar doesn't know " + what + "; update it");
    }
}
