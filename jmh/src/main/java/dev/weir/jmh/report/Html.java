package dev.weir.jmh.report;

import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** Renders the report as one page that needs no other file and no script. */
final class Html {
    private final StringBuilder out = new StringBuilder();

    private Html() {}

    static String page(String headline, List<String> problems, List<Sheet> sheets) throws IOException {
        Html html = new Html();
        html.out.append("""
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>Weir benchmarks</title>
                <style>%s</style>
                <h1>Weir benchmarks</h1>
                """.formatted(
                        Resources.toString(Resources.getResource(Html.class, "report.css"), StandardCharsets.UTF_8)));
        html.element("p", "headline", headline);
        problems.forEach(problem -> html.element("p", "problem", problem));
        html.out.append("<nav>");
        sheets.forEach(sheet -> html.out.append("<a href=\"#%s\">%s</a> ".formatted(id(sheet), escape(sheet.title()))));
        html.out.append("</nav>\n");
        sheets.forEach(html::sheet);
        return html.out + "</html>\n";
    }

    private void sheet(Sheet sheet) {
        out.append("<section id=\"%s\">".formatted(id(sheet)));
        element("h2", "", sheet.title());
        element("p", "note", sheet.note());
        out.append("<div class=\"charts\">");
        sheet.charts().forEach(this::chart);
        out.append("</div><div class=\"table\"><table><thead>");
        row(sheet, "th", sheet.columns(), false);
        out.append("</thead><tbody>");
        String group = "";
        for (List<String> cells : sheet.rows()) {
            row(sheet, "td", cells, cells.get(0).equals(group));
            group = cells.get(0);
        }
        out.append("</tbody></table></div></section>\n");
    }

    private void row(Sheet sheet, String tag, List<String> cells, boolean sameGroup) {
        out.append(sameGroup ? "<tr class=\"more\">" : "<tr>");
        for (int i = 0; i < cells.size(); i++) {
            String text = cells.get(i);
            boolean verdict = text.matches("(met|missed)\\b.*");
            element(
                    tag,
                    i >= sheet.labels()
                            ? "number"
                            : verdict ? text.replaceAll(",.*", "") : text.startsWith("weir-") ? "weir" : "",
                    text);
        }
        out.append("</tr>\n");
    }

    private void chart(Chart chart) {
        double scale = chart.bars().stream()
                .mapToDouble(bar -> bar.figure().mean() + error(bar))
                .max()
                .orElse(1);
        out.append("<figure><figcaption>");
        element("b", "", chart.title());
        element("small", "", chart.unit());
        out.append("</figcaption>");
        for (Chart.Bar bar : chart.bars()) {
            double mean = bar.figure().mean();
            element("span", "", bar.label());
            out.append("<span class=\"track\">");
            span(bar.weir() ? "bar weir" : "bar", 0, mean / scale);
            if (error(bar) > 0) {
                span("error", Math.max(0, mean - error(bar)) / scale, (mean + error(bar)) / scale);
            }
            if (chart.mark() <= scale) {
                span("mark", 0, chart.mark() / scale);
            }
            out.append("</span>");
            element("span", "number", Figure.text(mean));
        }
        out.append("</figure>\n");
    }

    /** Capped, so that one wild trial doesn't squash the chart. The table has the figure. */
    private static double error(Chart.Bar bar) {
        return Double.isNaN(bar.figure().error())
                ? 0
                : Math.min(bar.figure().error(), bar.figure().mean());
    }

    private void span(String style, double from, double to) {
        out.append(String.format(
                Locale.ROOT,
                "<i class=\"%s\" style=\"left:%.1f%%;width:%.1f%%\"></i>",
                style,
                100 * from,
                100 * (to - from)));
    }

    private void element(String tag, String style, String text) {
        out.append(
                "<%s%s>%s</%s>".formatted(tag, style.isEmpty() ? "" : " class=\"" + style + "\"", escape(text), tag));
    }

    private static String id(Sheet sheet) {
        return sheet.title().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
    }

    private static String escape(String text) {
        return HtmlEscapers.htmlEscaper().escape(text);
    }
}
