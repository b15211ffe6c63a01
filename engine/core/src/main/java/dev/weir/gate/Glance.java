package dev.weir.gate;

import dev.weir.request.Identity;
import dev.weir.rule.Caller;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * Lets the usual request through in one step: its rules only count, in memory, and it is within them. It never refuses.
 * Any other request has been charged nothing here, and gets a {@link Hearing}.
 */
final class Glance {
    private Glance() {}

    static @Nullable Verdict pass(Visit visit, @Nullable Identity identity) {
        Facilities facilities = visit.facilities;
        Caller caller = visit.caller;
        if (!visit.needs.onlyCounting()
                || visit.orders != null
                || facilities.engine.store().isShared()
                || facilities.rules.deny().contains(caller.address())) {
            return null;
        }
        if (visit.needsIdentity()) {
            if (identity == null || Procedure.hasCredentials(caller)) {
                return null;
            }
            caller.identify(identity);
        }
        Claim[] claims;
        try {
            claims = claims(visit);
        } catch (RuntimeException e) {
            // The hearing will meet the same fault, and knows how to answer it.
            return null;
        }
        if (claims.length > 0 && facilities.engine.store().decide(claims, 0).join() != Outcome.ADMITTED) {
            return null;
        }
        for (int i = 0; i < visit.matches.size(); i++) {
            visit.matches.get(i).rule().counts().admitted.increment();
        }
        return facilities.answers.passed(Claims.tightest(claims));
    }

    private static Claim[] claims(Visit visit) {
        boolean preflight = CorsHeaders.isPreflight(visit.caller.request());
        Claim[] claims = Claims.NONE;
        for (int i = 0; i < visit.matches.size(); i++) {
            Applied applied = new Applied(visit.matches.get(i), preflight);
            applied.prepare(visit.caller, visit.facilities.rules);
            claims = Claims.concat(claims, applied.takeDue());
        }
        return claims;
    }
}
