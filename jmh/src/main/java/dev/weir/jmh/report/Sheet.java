package dev.weir.jmh.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One part of the report.
 *
 * @param labels how many of the first columns are words, and not numbers
 */
record Sheet(String title, String note, List<Chart> charts, int labels, List<String> columns, List<List<String>> rows) {

    /** Leaves out the columns in which no row has anything. */
    Sheet withoutEmptyColumns() {
        List<Integer> used = IntStream.range(0, columns.size())
                .filter(column -> column < labels
                        || rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .boxed()
                .toList();
        Function<List<String>, List<String>> kept =
                row -> used.stream().map(row::get).toList();
        return new Sheet(
                title,
                note,
                charts,
                labels,
                kept.apply(columns),
                rows.stream().map(kept).toList());
    }

    String markdown() {
        StringBuilder text =
                new StringBuilder("## " + title + "\n\n" + (note.isEmpty() ? "" : note + "\n\n") + line(columns));
        text.append("|")
                .append("---|".repeat(labels))
                .append("--:|".repeat(columns.size() - labels))
                .append('\n');
        rows.forEach(row -> text.append(line(row)));
        return text.toString();
    }

    private static String line(List<String> cells) {
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
