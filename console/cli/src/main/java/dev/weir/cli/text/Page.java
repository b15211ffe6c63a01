package dev.weir.cli.text;

import java.io.PrintWriter;
import java.util.List;

/** Lays out a report. All text passes through {@link Words#safe} here, so no caller can forget it. */
public final class Page {
    private static final int WIDTH = 100;

    private final PrintWriter out;
    private final boolean colours;

    public enum Style {
        PLAIN(""),
        STRONG("1"),
        FAINT("2"),
        GOOD("32"),
        WARNING("33"),
        BAD("31");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    public Page(PrintWriter out, boolean colours) {
        this.out = out;
        this.colours = colours;
    }

    public void gap() {
        out.println();
    }

    /** One line that is never wrapped, so that editors and grep can use it. */
    public void line(Style style, String lead, String rest) {
        out.println(styled(style, lead) + Words.safe(rest));
    }

    public void paragraph(int indent, Style style, String text) {
        wrap(" ".repeat(indent), indent, style, text);
    }

    /** A label, and text that wraps beside it. */
    public void item(int indent, String label, int labelWidth, String text) {
        String lead = " ".repeat(indent) + styled(Style.FAINT, label) + " ".repeat(labelWidth - label.length());
        wrap(lead, indent + labelWidth, Style.PLAIN, text);
    }

    private void wrap(String firstLead, int indent, Style style, String text) {
        String lead = firstLead;
        String rest = Words.safe(text);
        int room = WIDTH - indent;
        while (rest.length() > room && rest.indexOf(' ', 1) > 0) {
            int space = Math.max(rest.lastIndexOf(' ', room), rest.indexOf(' ', 1));
            out.println(lead + styled(style, rest.substring(0, space)));
            rest = rest.substring(space + 1);
            lead = " ".repeat(indent);
        }
        out.println(lead + styled(style, rest));
    }

    /** A column whose heading starts with {@code >} is set to the right. A column with no content is left out. */
    public void table(int indent, List<String> headings, List<List<String>> rows) {
        int[] widths = new int[headings.size()];
        for (int i = 0; i < widths.length; i++) {
            for (List<String> row : rows) {
                widths[i] = Math.max(widths[i], Words.safe(row.get(i)).length());
            }
            if (widths[i] > 0) {
                widths[i] = Math.max(widths[i], headings.get(i).replace(">", "").length());
            }
        }
        List<String> titles =
                headings.stream().map(title -> title.replace(">", "")).toList();
        out.println(" ".repeat(indent) + styled(Style.FAINT, row(titles, headings, widths)));
        rows.forEach(row -> out.println(" ".repeat(indent) + row(row, headings, widths)));
    }

    private static String row(List<String> cells, List<String> headings, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            if (widths[i] > 0) {
                String format = "%" + (headings.get(i).startsWith(">") ? "" : "-") + widths[i] + "s  ";
                line.append(format.formatted(Words.safe(cells.get(i))));
            }
        }
        return line.toString().stripTrailing();
    }

    private String styled(Style style, String text) {
        String safe = Words.safe(text);
        return colours && style != Style.PLAIN ? "\033[" + style.code + "m" + safe + "\033[0m" : safe;
    }
}
