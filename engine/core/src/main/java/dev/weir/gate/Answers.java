package dev.weir.gate;

import dev.weir.algorithm.Quota;
import dev.weir.cache.Lookup;
import dev.weir.request.Header;
import dev.weir.request.Request;
import dev.weir.rule.Cors;
import dev.weir.rule.HeaderStyle;
import dev.weir.rule.Reply;
import dev.weir.store.Claim;
import dev.weir.time.Micros;
import java.util.ArrayList;
import java.util.List;

/** Turns decisions into statuses, headers and bodies. */
record Answers(HeaderStyle style, Cors cors) {

    Verdict admitted(Procedure procedure) {
        Claim tightest = procedure.track.account.tightest();
        List<Header> headers = tightest == null
                ? List.of()
                : quotaHeaders(tightest, tightest.remaining(), Micros.toSeconds(tightest.resetIn()));
        CacheUse cache = procedure.cache;
        if (cache == null) {
            return new Verdict.Pass(headers, procedure.friction.attributes(), null);
        }
        Lookup.Answer answer = cache.answer();
        if (answer != null) {
            return new Verdict.Cached(headers, answer);
        }
        Header bypassed = cache.bypassed();
        if (bypassed != null) {
            headers = new ArrayList<>(headers);
            headers.add(bypassed);
        }
        return new Verdict.Pass(headers, procedure.friction.attributes(), cache.capture());
    }

    Verdict refusal(Request request, Stop stop) {
        Problem problem = stop.problem();
        Claim shown = stop.shown();
        List<Header> headers = new ArrayList<>(stop.headers());
        if (shown != null) {
            headers.addAll(quotaHeaders(shown, shown.retryIn() > 0 ? shown.remaining() : 0, problem.retryAfter()));
        }
        if (problem.retryAfter() > 0) {
            headers.add(new Header("Retry-After", Long.toString(problem.retryAfter())));
        }
        headers.add(new Header("Cache-Control", "no-store"));
        CorsHeaders.expose(cors, request, headers);
        Reply.Body body = problem.bodyFor(request.header("Accept"));
        return new Verdict.Refusal(problem.reply().status(), headers, body.contentType(), body.text());
    }

    private List<Header> quotaHeaders(Claim claim, long remaining, long reset) {
        Quota quota = claim.meter().quota();
        return switch (style) {
            case X_RATELIMIT ->
                List.of(
                        new Header("X-RateLimit-Limit", Long.toString(quota.permits())),
                        new Header("X-RateLimit-Remaining", Long.toString(remaining)),
                        new Header("X-RateLimit-Reset", Long.toString(reset)));
            case IETF ->
                List.of(
                        new Header(
                                "RateLimit-Policy",
                                "\"default\";q=" + quota.permits() + ";w="
                                        + Micros.toSeconds(quota.window().micros())),
                        new Header("RateLimit", "\"default\";r=" + remaining + ";t=" + reset));
            case NONE -> List.of();
        };
    }
}
