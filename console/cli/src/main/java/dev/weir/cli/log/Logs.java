package dev.weir.cli.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Several logs, merged by time. Every way to read them throws {@link LogException} if that fails. */
public final class Logs implements AutoCloseable {
    private static final int MAX_FILES = 1000;
    private static final int LEAST_REORDER = 1000;

    private final List<LogFile> files = new ArrayList<>();
    private final List<InputStream> opened = new ArrayList<>();

    /** Those with a readable line. An empty log, just rotated, must not make a rule untestable. */
    private final List<LogFile> useful = new ArrayList<>();

    private final Queue<Head> heads = new PriorityQueue<>(
            Comparator.comparingLong((Head head) -> head.entry.start()).thenComparingInt(Head::file));
    private long size;

    private record Head(Entry entry, int file) {}

    /**
     * @param names paths, or {@code -} for {@code stdin}
     * @param reorder how many lines to hold back for sorting, shared among the logs
     */
    public Logs(List<String> names, InputStream stdin, Formats formats, int reorder) {
        if (names.size() > MAX_FILES) {
            throw new LogException("at most " + MAX_FILES + " logs can be merged; join those that follow one another");
        }
        int share = Math.max(Math.min(reorder, LEAST_REORDER), reorder / names.size());
        Set<Path> seen = new HashSet<>();
        try {
            for (String name : names) {
                boolean piped = name.equals("-");
                if (!seen.add(Path.of(name).toAbsolutePath().normalize())) {
                    throw new LogException(name + ": given twice, which would double every rate");
                }
                size = piped ? Long.MIN_VALUE : size;
                files.add(new LogFile(piped ? "standard input" : name, piped ? stdin : open(name), formats, share));
            }
            for (int i = 0; i < files.size(); i++) {
                if (advance(i)) {
                    useful.add(files.get(i));
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e instanceof InvalidPathException ? new LogException(String.valueOf(e.getMessage())) : e;
        }
    }

    private InputStream open(String name) {
        Path path = Path.of(name);
        try {
            InputStream in = Files.newInputStream(path);
            opened.add(in);
            size = size >= 0 && Files.isRegularFile(path) ? size + Files.size(path) : Long.MIN_VALUE;
            return in;
        } catch (NoSuchFileException e) {
            throw new LogException(name + ": there is no such log");
        } catch (AccessDeniedException e) {
            throw new LogException(name + ": permission denied");
        } catch (IOException e) {
            throw new LogException(name + ": can't be read: " + e.getMessage());
        }
    }

    private boolean advance(int file) {
        Entry entry = files.get(file).next();
        return entry != null && heads.add(new Head(entry, file));
    }

    public @Nullable Entry next() {
        Head head = heads.poll();
        if (head == null) {
            return null;
        }
        advance(head.file);
        return head.entry;
    }

    /** Whether every log has this value. */
    public boolean tell(Column column) {
        return useful.stream().allMatch(file -> file.tells(column));
    }

    public boolean anyTells(Column column) {
        return useful.stream().anyMatch(file -> file.tells(column));
    }

    /** Whether every log's times have fractions of a second. */
    public boolean arePrecise() {
        return useful.stream().allMatch(LogFile::isPrecise);
    }

    /** The share of the bytes that has been read, or -1 if a log's size is unknown. Any thread may ask. */
    public double progress() {
        long read = files.stream().mapToLong(file -> file.source.count()).sum();
        return size <= 0 ? -1 : Math.min(1, (double) read / size);
    }

    public List<LogSummary> summaries() {
        return files.stream().map(LogFile::summary).toList();
    }

    @Override
    public void close() {
        for (InputStream in : opened) {
            try {
                in.close();
            } catch (IOException e) {
                // Nothing was written, so nothing is lost.
            }
        }
    }
}
