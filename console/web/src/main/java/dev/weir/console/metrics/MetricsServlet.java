package dev.weir.console.metrics;

import dev.weir.console.http.Fault;
import dev.weir.console.site.Site;
import dev.weir.console.site.Sites;
import dev.weir.report.Report;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Serves {@code /metrics}. By default that covers only this JVM, so that scraping every server counts nothing twice. */
public final class MetricsServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Function<Site, List<Report>> nodes =
                switch (Objects.requireNonNullElse(request.getParameter("nodes"), "local")) {
                    case "local" -> Site::local;
                    case "all" -> Site::nodes;
                    default -> throw new Fault(400, "'nodes' must be local or all");
                };
        Sites sites = (Sites) getServletContext().getAttribute(Sites.class.getName());
        Metrics metrics = new Metrics();
        for (Site site : sites.all()) {
            nodes.apply(site).forEach(report -> metrics.add(site.name(), report));
        }
        ExpositionFormatWriter writer = PrometheusTextFormatWriter.create();
        response.setContentType(writer.getContentType());
        writer.write(response.getOutputStream(), metrics.snapshots());
    }
}
