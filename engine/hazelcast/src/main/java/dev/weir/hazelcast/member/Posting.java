package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What one call puts on a {@link Pinboard}.
 *
 * @param id tells it from all others
 * @param notAfter the cluster time, in milliseconds, from which it is void
 */
public record Posting(long id, long notAfter, long version, List<Pin> pins) {

    void write(ObjectDataOutput out) throws IOException {
        out.writeLong(id);
        out.writeLong(notAfter);
        out.writeLong(version);
        out.writeInt(pins.size());
        for (Pin pin : pins) {
            pin.write(out);
        }
    }

    static Posting read(ObjectDataInput in) throws IOException {
        Posting posting = new Posting(in.readLong(), in.readLong(), in.readLong(), new ArrayList<>());
        for (int count = in.readInt(); count > 0; count--) {
            posting.pins().add(Pin.read(in));
        }
        return posting;
    }

    /**
     * A notice, in words that mean nothing to a member.
     *
     * @param millis its life in a posting, and its end on a board
     */
    @SuppressWarnings("ArrayRecordComponent") // never changed or compared
    public record Pin(String name, long[] words, long millis) {

        void write(ObjectDataOutput out) throws IOException {
            out.writeString(name);
            out.writeLongArray(words);
            out.writeLong(millis);
        }

        static Pin read(ObjectDataInput in) throws IOException {
            return new Pin(Format.readText(in), Objects.requireNonNull(in.readLongArray()), in.readLong());
        }
    }
}
