package dev.weir.cli;

import dev.weir.cli.text.Words;
import java.io.PrintWriter;
import java.util.function.DoubleSupplier;
import java.util.function.LongConsumer;

/** One line that is rewritten a few times a second, and wiped at the end. A short run shows none. */
final class Progress implements LongConsumer, AutoCloseable {
    private static final long PERIOD_NANOS = 200_000_000;

    private final PrintWriter terminal;
    private final DoubleSupplier share;
    private final long start = System.nanoTime();
    private long shownAt = start;
    private int width;

    /** Takes the {@code share} that is done, which is negative if it can't be known. */
    Progress(PrintWriter terminal, DoubleSupplier share) {
        this.terminal = terminal;
        this.share = share;
    }

    @Override
    public void accept(long requests) {
        long now = System.nanoTime();
        if (now - shownAt >= PERIOD_NANOS) {
            shownAt = now;
            double done = share.getAsDouble();
            show((done < 0 ? "" : (int) (100 * done) + "%  ") + Words.count(requests, "request") + ", "
                    + Words.number((long) (requests * 1e9 / (now - start))) + " a second");
        }
    }

    private void show(String line) {
        terminal.print("\r" + line + " ".repeat(Math.max(0, width - line.length())) + "\r");
        terminal.flush();
        width = line.length();
    }

    @Override
    public void close() {
        if (width > 0) {
            show("");
        }
    }
}
