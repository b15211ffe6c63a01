package dev.weir.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines. Unlike BufferedReader it has a limit, for a log may hold gigabytes of NULs. */
final class Lines {
    /** A longer line is cut off here. Servers accept 8 KB of head, and escapes can make that four times as long. */
    static final int LONGEST = 64 << 10;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final InputStream in;
    private final byte[] buffer = new byte[LONGEST];
    private int start;
    private int end;
    private boolean afterReturn;
    private boolean skipping;

    Lines(InputStream in) {
        this.in = in;
    }

    @Nullable
    String next() throws IOException {
        for (int at = start; ; ) {
            at = lineEnd(at);
            if (at < end) {
                boolean secondHalf = afterReturn && at == start && buffer[at] == '\n';
                String line = skipping || secondHalf ? null : text(at);
                afterReturn = buffer[at] == '\r';
                skipping = false;
                start = ++at;
                if (line != null) {
                    return line;
                }
                continue;
            }
            at -= start;
            if (end - start == LONGEST || !fill()) {
                boolean full = end - start == LONGEST;
                String line = skipping || start == end ? null : text(end);
                skipping = full;
                afterReturn = false;
                start = end = at = 0;
                if (line != null || !full) {
                    return line;
                }
            }
        }
    }

    private int lineEnd(int from) {
        int plain = from;
        while (plain + Long.BYTES <= end && !mayHoldBreak((long) WORD.get(buffer, plain))) {
            plain += Long.BYTES;
        }
        for (int at = plain; at < end; at++) {
            if (buffer[at] <= '\r' && (buffer[at] == '\n' || buffer[at] == '\r')) {
                return at;
            }
        }
        return end;
    }

    /** Whether any of the eight bytes is a control character up to CR. */
    private static boolean mayHoldBreak(long word) {
        return ((word - 0x0e0e_0e0e_0e0e_0e0eL) & ~word & 0x8080_8080_8080_8080L) != 0;
    }

    /** Files that were joined may each bring a byte order mark. */
    private String text(int to) {
        String line = new String(buffer, start, to - start, UTF_8);
        return line.startsWith("\uFEFF") ? line.substring(1) : line;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        int read = in.read(buffer, end, LONGEST - end);
        end += Math.max(0, read);
        return read >= 0;
    }
}
