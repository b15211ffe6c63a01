package dev.weir.cli.log;

import java.util.List;

/**
 * What became of one log's lines.
 *
 * @param lines all but blank ones
 * @param reordered how many were out of order, and were put in their place
 * @param tooLate how many were too far out of order for that, and were left out
 * @param examples the first unreadable lines
 */
public record LogSummary(
        String name, String format, long lines, long unreadable, long reordered, long tooLate, List<Example> examples) {

    public record Example(long line, String reason, String text) {}
}
