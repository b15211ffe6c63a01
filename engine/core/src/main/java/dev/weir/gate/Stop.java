package dev.weir.gate;

import dev.weir.body.Rejection;
import dev.weir.order.Decree;
import dev.weir.order.Subject;
import dev.weir.request.Header;
import dev.weir.rule.Reply;
import dev.weir.rule.Tarpit;
import dev.weir.store.Claim;
import dev.weir.time.Micros;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Why a request goes no further.
 *
 * @param by the rule that is to blame, if one is
 * @param shown the limit that the quota headers are to describe
 * @param staysCharged whether the client is at fault, and so gets back nothing that was charged before
 */
record Stop(Problem problem, @Nullable Applied by, @Nullable Claim shown, boolean staysCharged, List<Header> headers) {
    static final String RATE_LIMITED = "rate_limited";
    private static final String CLOSED = "This is closed for now.";

    /** A closed route is usually opened long before its order would end. */
    private static final long LONGEST_CLOSED_RETRY = 60;

    /** What a step returns when the request is to go on. */
    static final CompletableFuture<Optional<Stop>> NONE = CompletableFuture.completedFuture(Optional.empty());

    static final Stop DENIED = plain(403, "Requests from your address are not accepted.", "denied", 0);
    static final Stop UNAVAILABLE = plain(503, "The service can't take your request just now.", "unavailable", 5);

    private static Stop plain(int status, String message, String error, long retryAfter) {
        return new Stop(new Problem(new Reply(status, message, null), error, retryAfter), null, null, false, List.of());
    }

    static Stop limited(Applied by, long retryMicros, @Nullable Claim shown) {
        long seconds = Math.max(1, Micros.toSeconds(retryMicros));
        return new Stop(new Problem(by.rule.reply(), RATE_LIMITED, seconds), by, shown, false, List.of());
    }

    static Stop closed(Applied by) {
        Reply own = by.rule.reply();
        String message = own.message().equals(Reply.STANDARD.message()) ? CLOSED : own.message();
        Problem problem = new Problem(
                new Reply(503, message, own.body()), "closed", by.rule.load().closedSeconds());
        return new Stop(problem, by, null, false, List.of());
    }

    static Stop ordered(Decree decree, long now) {
        long left = decree.secondsLeft(now);
        return decree.subject() instanceof Subject.Closed
                ? plain(503, CLOSED, "closed", Math.min(left, LONGEST_CLOSED_RETRY))
                : plain(Reply.STANDARD.status(), Reply.STANDARD.message(), RATE_LIMITED, left);
    }

    /** This closure, as the answer to a preflight: the browser is to make its call, and read that one's refusal. */
    Stop consenting(List<Header> consent) {
        Reply empty = new Reply(204, CLOSED, new Reply.Body("text/plain;charset=utf-8", ""));
        return new Stop(new Problem(empty, problem.error(), 0), by, null, false, consent);
    }

    static Stop rejected(Rejection rejection, @Nullable Applied by) {
        boolean ourFault = rejection.status() >= 500;
        Reply reply = new Reply(rejection.status(), rejection.getMessage(), null);
        return new Stop(new Problem(reply, rejection.error(), ourFault ? 1 : 0), by, null, !ourFault, List.of());
    }

    /** Stays charged, so that a client that ignores the challenge goes on to the limit and the ban. */
    static Stop challenged(Applied by, String location) {
        Problem problem = new Problem(new Reply(303, "Please confirm that you are a person.", null), "challenge", 0);
        return new Stop(problem, by, null, true, List.of(new Header("Location", location)));
    }

    /** Goes on to {@code next} unless the step before has stopped the request. */
    static CompletableFuture<Optional<Stop>> unless(
            CompletableFuture<Optional<Stop>> before, Supplier<CompletableFuture<Optional<Stop>>> next) {
        return before == NONE ? next.get() : before.thenCompose(stop -> stop.isPresent() ? before : next.get());
    }

    /** A tarpit is for offenders, and so not for a challenge, a closed route or a fault of the server's. */
    @Nullable
    Tarpit tarpit() {
        boolean offends =
                problem.error().equals(RATE_LIMITED) || problem.reply().status() / 100 == 4;
        return by != null && offends ? by.rule.defence().tarpit() : null;
    }

    Stop with(Header header) {
        return new Stop(problem, by, shown, staysCharged, List.of(header));
    }

    CompletableFuture<Optional<Stop>> now() {
        return CompletableFuture.completedFuture(Optional.of(this));
    }
}
