package dev.weir.cli.log;

import dev.weir.cli.text.Words;
import dev.weir.time.Micros;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One log, whose readable lines come out in order of time. */
final class LogFile {
    private static final int SAMPLE_LINES = 200;
    private static final int EXAMPLES = 3;
    private static final int EXAMPLE_LENGTH = 120;

    /** An example may be pasted into a ticket, and a query may hold a token. */
    private static final Pattern QUERY = Pattern.compile("\\?[^\\s\"]+");

    final String name;
    final Source source;
    private final Lines lines;
    private final Deque<String> sample = new ArrayDeque<>();
    private final List<LogFormat> formats;
    private final Reordering held;
    private final List<LogSummary.Example> examples = new ArrayList<>();
    private boolean ended;
    private boolean precise;
    private long number;
    private long readable;
    private long unreadable;
    private long late;
    private long given;

    LogFile(String name, InputStream in, Formats choice, int reorder) {
        this.name = name;
        source = new Source(in);
        held = new Reordering(reorder);
        try {
            lines = new Lines(source.unzipped());
            String line;
            while (sample.size() < SAMPLE_LINES && (line = lines.next()) != null) {
                sample.add(line);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        formats = choice.forSample(List.copyOf(sample));
    }

    private LogException failure(IOException e) {
        return new LogException(
                name + ": " + (e instanceof EOFException ? "the gzip data is cut short" : e.getMessage()));
    }

    boolean tells(Column column) {
        return formats.get(0).tells(column);
    }

    /** Whether any time so far has had a fraction of a second. */
    boolean isPrecise() {
        return precise;
    }

    @Nullable
    Entry next() {
        try {
            while (!ended && !held.isFull()) {
                String line = sample.isEmpty() ? lines.next() : sample.remove();
                if (line == null) {
                    ended = true;
                } else {
                    take(line);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        Entry entry = held.poll();
        given = entry == null ? given : entry.start();
        return entry;
    }

    private void take(String text) {
        number++;
        String line = text.stripLeading();
        if (line.isEmpty()) {
            return;
        }
        String reason = null;
        for (LogFormat format : formats) {
            try {
                hold(format.read(line));
                return;
            } catch (Unreadable e) {
                reason = reason == null ? String.valueOf(e.getMessage()) : reason;
            }
        }
        if (unreadable++ < EXAMPLES) {
            examples.add(new LogSummary.Example(
                    number,
                    line.indexOf(0) >= 0 ? "binary data or UTF-16" : String.valueOf(reason),
                    Words.shortened(QUERY.matcher(line).replaceAll("?..."), EXAMPLE_LENGTH)));
        }
    }

    /** Played at the wrong time, the late ones would look like a burst. */
    private void hold(Entry entry) {
        readable++;
        precise |= entry.start() % Micros.SECOND != 0;
        if (entry.start() < given) {
            late++;
        } else {
            held.add(entry);
        }
    }

    LogSummary summary() {
        return new LogSummary(
                name, formats.get(0).name(), readable + unreadable, unreadable, held.outOfOrder(), late, examples);
    }
}
