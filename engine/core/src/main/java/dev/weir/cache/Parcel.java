package dev.weir.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.request.Header;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A slot as it is stored for other nodes, with the place in the shared purge log up to which it is known to be live. */
record Parcel(Slot slot, long epoch, long position) {

    byte[] bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(slot.weight());
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(Shelf.FORMAT);
            out.writeLong(epoch);
            out.writeLong(position);
            out.writeLong(slot.expires());
            if (slot instanceof Slot.Entry entry) {
                out.writeByte('E');
                write(out, entry);
            } else if (slot instanceof Slot.Variants variants) {
                out.writeByte('V');
                write(out, String.join("\n", variants.vary()));
            } else {
                out.writeByte('U');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(DataOutputStream out, Slot.Entry entry) throws IOException {
        out.writeInt(entry.status());
        for (List<Header> headers :
                List.of(entry.headers().set(), entry.headers().add())) {
            out.writeInt(headers.size());
            for (Header header : headers) {
                write(out, header.name());
                write(out, header.value());
            }
        }
        out.writeInt(entry.body().length);
        out.write(entry.body());
        out.writeInt(entry.labels().length);
        for (long label : entry.labels()) {
            out.writeLong(label);
        }
        out.writeLong(entry.born());
        out.writeLong(entry.freshUntil());
    }

    private static void write(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    /** Null for no bytes, or for any that aren't a whole parcel of this format. */
    static @Nullable Parcel read(byte[] bytes) {
        if (bytes.length == 0 || bytes[0] != Shelf.FORMAT) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).position(1);
        try {
            long epoch = in.getLong();
            long position = in.getLong();
            long expires = in.getLong();
            Slot slot = switch (in.get()) {
                case 'E' ->
                    new Slot.Entry(
                            in.getInt(),
                            new Edits(headers(in), headers(in)),
                            array(in),
                            labels(in),
                            in.getLong(),
                            in.getLong(),
                            expires);
                case 'V' -> new Slot.Variants(text(in).lines().toList(), expires);
                case 'U' -> new Slot.Unstorable(expires);
                default -> null;
            };
            return slot == null || in.hasRemaining() ? null : new Parcel(slot, epoch, position);
        } catch (BufferUnderflowException e) {
            return null;
        }
    }

    private static List<Header> headers(ByteBuffer in) {
        List<Header> headers = new ArrayList<>();
        for (int i = count(in, 8); i > 0; i--) {
            headers.add(new Header(text(in), text(in)));
        }
        return List.copyOf(headers);
    }

    private static long[] labels(ByteBuffer in) {
        long[] labels = new long[count(in, 8)];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = in.getLong();
        }
        return labels;
    }

    private static String text(ByteBuffer in) {
        return new String(array(in), UTF_8);
    }

    private static byte[] array(ByteBuffer in) {
        byte[] bytes = new byte[count(in, 1)];
        in.get(bytes);
        return bytes;
    }

    private static int count(ByteBuffer in, int leastBytesEach) {
        int count = in.getInt();
        if (count < 0 || count > in.remaining() / leastBytesEach) {
            throw new BufferUnderflowException();
        }
        return count;
    }
}
