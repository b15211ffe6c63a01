package dev.weir.gate;

import dev.weir.cache.Lookup;
import dev.weir.request.Header;
import dev.weir.request.Request;
import dev.weir.rule.Cors;
import dev.weir.rule.Reply;
import dev.weir.store.Claim;
import dev.weir.time.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns decisions into statuses, headers and bodies. */
record Answers(QuotaHeaders quota, Cors cors) {

    /** For a request that its limits alone have admitted. */
    Verdict passed(@Nullable Claim tightest) {
        return new Verdict.Pass(headersFor(tightest), Map.of(), null);
    }

    private List<Header> headersFor(@Nullable Claim tightest) {
        return tightest == null
                ? List.of()
                : quota.of(tightest.meter().quota(), tightest.remaining(), Micros.toSeconds(tightest.resetIn()));
    }

    Verdict admitted(Procedure procedure) {
        List<Header> headers = headersFor(procedure.track.account.tightest());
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
            headers.addAll(
                    quota.of(shown.meter().quota(), shown.retryIn() > 0 ? shown.remaining() : 0, problem.retryAfter()));
        }
        if (problem.retryAfter() > 0) {
            headers.add(new Header("Retry-After", Long.toString(problem.retryAfter())));
        }
        headers.add(new Header("Cache-Control", "no-store"));
        CorsHeaders.expose(cors, request, headers);
        Reply.Body body = problem.bodyFor(request.header("Accept"));
        return new Verdict.Refusal(problem.reply().status(), headers, body.contentType(), body.text());
    }
}
