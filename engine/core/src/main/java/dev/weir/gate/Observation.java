package dev.weir.gate;

import dev.weir.figure.Figures;
import dev.weir.match.Match;
import dev.weir.match.Route;
import dev.weir.request.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A closer look at one sampled request: how long Weir took to decide, and the application to answer. */
final class Observation {
    private final Figures figures;
    private final int weight;
    private final String method;
    private final String path;
    private long since = System.nanoTime();
    private long nanos;

    private Observation(Figures figures, int weight, Request request) {
        this.figures = figures;
        this.weight = weight;
        method = request.method();
        path = request.path();
    }

    /** Counts the request, and returns null unless it is sampled. */
    static @Nullable Observation begin(Figures figures, Request request, boolean forConsole) {
        int weight = figures.visits.pick(figures.requests.increment());
        // The console would mostly find itself among the routes.
        return weight == 0 || forConsole ? null : new Observation(figures, weight, request);
    }

    /** For a second verdict. The authenticator's time in between is not Weir's. */
    void resume() {
        since = System.nanoTime();
    }

    /** Takes a verdict, which may be the first of two. */
    void decided(Procedure procedure, boolean last) {
        nanos += System.nanoTime() - since;
        if (last && !procedure.hasWaited()) {
            figures.decided(nanos, weight);
        }
    }

    void admitted(Applied applied) {
        figures.admitted(applied.rule.name(), applied.main);
    }

    void served(List<Match<Post>> matches, int status, long micros) {
        List<String> rules = matches.stream()
                .filter(match -> !match.route().isEverything())
                .map(match -> match.rule().rule().name())
                .toList();
        // What a rule names in a path may be a key, and so a secret.
        String shown = matches.stream()
                .map(Match::route)
                .filter(Route::hasNamedSegment)
                .map(Route::path)
                .findFirst()
                .orElse(path);
        figures.served(method, shown, status, rules, micros, weight);
    }
}
