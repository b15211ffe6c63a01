package dev.weir.gate;

import dev.weir.match.Route;
import dev.weir.request.Header;
import dev.weir.request.Request;
import dev.weir.rule.Mode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Lets a script read that a route is closed. A browser shows it nothing of a refused preflight, and the application must
 * not run, so Weir answers in its place. It does so only where the call itself will be refused, since it can't consent
 * to more on the application's behalf.
 */
record Closure(Facilities facilities, Request request) {

    CompletableFuture<Optional<Stop>> byRule(CompletableFuture<Optional<Stop>> stop) {
        return isReadersPreflight() && rulesCloseTheCall() ? consenting(stop) : stop;
    }

    /** A route that covers a preflight without naming its method covers every method. */
    CompletableFuture<Optional<Stop>> byOrder(CompletableFuture<Optional<Stop>> stop, Route closed) {
        return isReadersPreflight() && !closed.names("OPTIONS") ? consenting(stop) : stop;
    }

    private boolean isReadersPreflight() {
        return CorsHeaders.isPreflight(request) && CorsHeaders.mayRead(facilities.rules.cors(), request);
    }

    private boolean rulesCloseTheCall() {
        return facilities.index.find(request, CorsHeaders.askedMethod(request).toUpperCase(Locale.ROOT)).stream()
                .map(match -> match.rule().rule())
                .anyMatch(rule -> rule.mode() == Mode.ENFORCE && rule.load().closedSeconds() > 0);
    }

    private CompletableFuture<Optional<Stop>> consenting(CompletableFuture<Optional<Stop>> stop) {
        List<Header> consent = CorsHeaders.consent(request);
        return consent.isEmpty() ? stop : stop.thenApply(found -> found.map(closed -> closed.consenting(consent)));
    }
}
