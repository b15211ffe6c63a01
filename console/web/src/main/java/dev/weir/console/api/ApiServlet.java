package dev.weir.console.api;

import dev.weir.console.http.Arguments;
import dev.weir.console.http.Fault;
import dev.weir.console.http.Json;
import dev.weir.console.site.History;
import dev.weir.console.site.Site;
import dev.weir.console.site.Sites;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Serves {@code /api/}: a GET reads, and a POST is an {@link Action}. */
public final class ApiServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final int MAX_BYTES = 8192;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Object answer = switch (name(request)) {
            case "sites" -> Map.of("sites", Status.Summary.of(sites()));
            case "status" -> status(request);
            default -> throw new Fault(404, "GET api/status or api/sites, or POST to one of " + Action.names());
        };
        Json.send(response, 200, answer);
    }

    private Status status(HttpServletRequest request) {
        List<Site> sites = sites();
        String name = Objects.requireNonNullElse(request.getParameter("site"), "");
        Site site = name.isEmpty() && !sites.isEmpty() ? sites.get(0) : choose(sites, name);
        String since = request.getParameter("since");
        if (since != null && !since.matches("\\d{1,18}")) {
            throw new Fault(400, "'since' must be a time in milliseconds, or 0");
        }
        History history = (History) getServletContext().getAttribute(History.class.getName());
        return Status.of(
                request.getRemoteUser(),
                sites,
                site,
                since == null ? List.of() : history.since(site.name(), Long.parseLong(since)));
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Action action = Action.named(name(request));
        Arguments arguments = Json.read(request, MAX_BYTES);
        Site site = choose(sites(), arguments.optional("site"));
        Object answer;
        try {
            answer = action.take(site, request.getRemoteUser(), arguments);
        } catch (IllegalArgumentException e) {
            throw new Fault(400, String.valueOf(e.getMessage()));
        } catch (IllegalStateException e) {
            throw new Fault(503, String.valueOf(e.getMessage()));
        }
        Json.send(response, 200, answer);
    }

    private static String name(HttpServletRequest request) {
        return request.getPathInfo() == null ? "" : request.getPathInfo().substring(1);
    }

    private List<Site> sites() {
        return ((Sites) getServletContext().getAttribute(Sites.class.getName())).all();
    }

    /** Never guesses among several, or a ban could land on the wrong one. */
    private static Site choose(List<Site> sites, String name) {
        if (sites.isEmpty()) {
            throw new Fault(
                    404,
                    "no Weir is running in this server; install the valve, the module or the filter, or set"
                            + " WEIR_CONSOLE_RULES to a rules file with a shared store");
        }
        if (name.isEmpty() && sites.size() == 1) {
            return sites.get(0);
        }
        return sites.stream()
                .filter(site -> site.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Fault(
                        name.isEmpty() ? 400 : 404,
                        "'site' must be one of "
                                + sites.stream().map(Site::name).toList()));
    }
}
