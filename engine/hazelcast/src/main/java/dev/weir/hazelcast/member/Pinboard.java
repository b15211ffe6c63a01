package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.hazelcast.member.Posting.Pin;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The value of a board's entry, changed in place as a {@link Ledger} is. Times are the cluster's, in milliseconds. */
final class Pinboard implements DataSerializable {
    private final Map<String, Pin> pins = new HashMap<>();

    /** Postings that Hazelcast may yet run again, which would undo a later one, and until when. */
    private final Map<Long, Long> receipts = new HashMap<>();

    private long version;
    private long end;

    /** Gives the same result on the owner and on a backup. */
    static Pinboard post(Map.Entry<String, Object> entry, Posting posting, long now) {
        Pinboard board = entry.getValue() instanceof Pinboard known ? known : new Pinboard();
        board.receipts.values().removeIf(until -> until <= now);
        if (board.receipts.put(posting.id(), posting.notAfter() + Receipts.MARGIN_MILLIS) == null) {
            posting.pins()
                    .forEach(pin -> board.pins.put(pin.name(), new Pin(pin.name(), pin.words(), now + pin.millis())));
            board.pins.values().removeIf(pin -> pin.millis() <= now);
            board.version = posting.version();
            board.end =
                    board.pins.values().stream().mapToLong(Pin::millis).max().orElse(0);
        }
        long needed = board.receipts.values().stream().reduce(board.end, Math::max);
        Processor.set(entry, board, (needed - now) / 1000 + 2);
        return board;
    }

    /** The version, and unless that is known, each pin's words and the life that it has left. */
    long[] answer(long known, long now) {
        if (end <= now || version == known) {
            return new long[] {end <= now ? 0 : version};
        }
        List<Pin> live =
                pins.values().stream().filter(pin -> pin.millis() > now).toList();
        long[] answer = new long
                [1 + live.stream().mapToInt(pin -> pin.words().length + 1).sum()];
        LongBuffer out = LongBuffer.wrap(answer).put(version);
        live.forEach(pin -> out.put(pin.words()).put(pin.millis() - now));
        return answer;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        Format.writeVersion(out);
        out.writeLong(version);
        out.writeLong(end);
        out.writeInt(receipts.size());
        for (Map.Entry<Long, Long> receipt : receipts.entrySet()) {
            out.writeLong(receipt.getKey());
            out.writeLong(receipt.getValue());
        }
        out.writeInt(pins.size());
        for (Pin pin : pins.values()) {
            pin.write(out);
        }
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        Format.readVersion(in);
        version = in.readLong();
        end = in.readLong();
        for (int count = in.readInt(); count > 0; count--) {
            receipts.put(in.readLong(), in.readLong());
        }
        for (int count = in.readInt(); count > 0; count--) {
            Pin pin = Pin.read(in);
            pins.put(pin.name(), pin);
        }
    }
}
