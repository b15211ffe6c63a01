package dev.weir.gate;

import dev.weir.address.Address;
import dev.weir.body.Rejection;
import dev.weir.figure.HotCount;
import dev.weir.figure.RuleCounts;
import dev.weir.key.Key;
import dev.weir.log.Incident;
import dev.weir.match.Match;
import dev.weir.param.Params;
import dev.weir.request.Completion;
import dev.weir.rule.Ban;
import dev.weir.rule.Caller;
import dev.weir.rule.Concurrency;
import dev.weir.rule.Mode;
import dev.weir.rule.Rates;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.rule.Success;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.time.Pace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One rule as it applies to one request: its keys and claims, each made as soon as what it needs is known. */
final class Applied {
    final Match<Post> match;
    final Rule rule;
    private final boolean preflight;

    private @Nullable Key key;
    private @Nullable Key workKey;
    private boolean complete;
    private boolean readersPreflight;

    /** The claims of the rule's main limit. */
    Claim[] main = Claims.NONE;

    @Nullable
    Claim banCheck;

    /** Null for most rules, and for a preflight. */
    private final @Nullable Sides sides;

    /** Made but not yet decided. */
    private Claim[] due = Claims.NONE;

    /** What the latest decision asked for this rule. */
    Claim[] asked = Claims.NONE;

    /** The key whose limit refused the request, which need not be the main one. */
    @Nullable
    Key refused;

    boolean screened;
    boolean permitted;
    private boolean delayed;
    private boolean counted;

    Applied(Match<Post> match, boolean preflight) {
        this.match = match;
        rule = match.rule().rule();
        // A rule that names OPTIONS means to count such requests like any other.
        this.preflight = preflight && !match.route().names("OPTIONS");
        sides = this.preflight || rule.defence().sides().isEmpty() ? null : new Sides(match, rule.defence());
    }

    RuleCounts counts() {
        return match.rule().counts();
    }

    /** Counts how the request went for this rule, unless that has been done. Returns whether it did. */
    boolean count(HotCount outcome) {
        if (counted) {
            return false;
        }
        counted = true;
        outcome.increment();
        return true;
    }

    void delayed() {
        if (!delayed) {
            delayed = true;
            counts().delayed.increment();
        }
    }

    boolean wasDelayed() {
        return delayed;
    }

    Pace noting(Pace pace) {
        return new NotedPace(pace, this);
    }

    Incident incident(String cause, @Nullable Key key, Address address, long banMicros) {
        return new Incident(rule.mode() == Mode.SHADOW, cause, rule.name(), key, match.route(), address, banMicros);
    }

    /** Whether all of the rule's keys have been made. */
    boolean isComplete() {
        return complete;
    }

    boolean isPreflight() {
        return preflight;
    }

    /** Whether it is a preflight for a script that may read refusals. */
    boolean isReadersPreflight() {
        return readersPreflight;
    }

    @Nullable
    Key key() {
        return key;
    }

    /** Every alternative that is present, once the key is known. Sending an earlier one must not hide a later. */
    List<Key> possibleKeys(Caller caller) {
        return key == null || preflight ? List.of() : rule.rates().by().allPresent(caller, match);
    }

    Key workKey() {
        return Objects.requireNonNull(workKey);
    }

    /**
     * Makes the claims that have become possible. This is the last time that the request is read for them.
     *
     * @throws Rejection if a field is ambiguous
     */
    void prepare(Caller caller, Rules rules) {
        if (sides != null) {
            sides.begin(caller, rules.keyText());
        }
        if (complete || !(rule.needs().isEmpty() || caller.isIdentified())) {
            return;
        }
        if (key == null && (rule.bodyUse() != Rule.BodyUse.MAIN_KEY || caller.hasAllFields())) {
            prepareMain(caller);
        }
        if (rule.bodyUse() == Rule.BodyUse.NONE || caller.hasAllFields()) {
            complete = true;
            readersPreflight = preflight && CorsHeaders.mayRead(rules.cors(), caller.request());
            Concurrency concurrency = rule.load().concurrency();
            workKey = concurrency == null ? null : concurrency.by().keyOf(caller, match);
            if (sides != null) {
                sides.complete(caller, rules.keyText());
            }
        }
    }

    private void prepareMain(Caller caller) {
        Rates rates = rule.rates();
        if (preflight) {
            key = new Key(Key.Kind.PREFLIGHT, caller.countedAs(rates.by().ipv6Prefix()));
            due = rates.preflight().claims(key, rates.cost());
            return;
        }
        key = rates.by().keyOf(caller, match);
        main = rates.limitsFor(caller).claims(key, rates.cost());
        due = main;
        Ban ban = rule.defence().ban();
        if (ban != null && rates.by().isPersonal(key)) {
            banCheck = ban.check(key);
            due = Claims.concat(due, new Claim[] {banCheck});
        }
    }

    /** The marks to read before {@link #takeDue}. */
    Claim[] marksToRead() {
        return sides == null ? Claims.NONE : sides.marksToRead();
    }

    /** Hands over the claims that are to be decided now. */
    Claim[] takeDue() {
        asked = sides == null ? due : Claims.concat(due, sides.takeDue());
        due = Claims.NONE;
        return asked;
    }

    /** Whether the request, which has ended, was a success by this rule. */
    boolean succeeded(Completion completion, String base, String path) {
        Success success = rule.defence().success();
        boolean succeeded = success != null && !completion.failed() && success.describes(completion, base, path);
        if (succeeded && sides != null) {
            sides.succeeded(completion);
        }
        return succeeded;
    }

    /** Those that make its source familiar, once it has {@link #succeeded}. */
    Claim[] earnedMarks() {
        return sides == null ? Claims.NONE : sides.earnedMarks();
    }

    /**
     * Checks the request's fields against the rule.
     *
     * @throws Rejection if they fail
     */
    void screen(Caller caller) {
        Params params = rule.load().params();
        if (params != null) {
            params.check(caller.fields());
        }
        String honeypot = rule.defence().honeypot();
        if (honeypot != null && caller.fields().all(honeypot).stream().anyMatch(value -> !value.isBlank())) {
            // Says nothing that would tell a bot which field gave it away.
            throw new Rejection(400, "invalid_request", "The form could not be accepted.");
        }
    }

    /** How many requests its key made before this one, or how many failed, within the main limit's first window. */
    long earlierAttempts() {
        if (main.length == 0) {
            return 0;
        }
        boolean reserves = main[0].role() == Claim.Role.RESERVE;
        Claim first = main[reserves ? main.length / 2 : 0];
        long used = (first.meter().quota().burst() - first.remaining()) / first.cost();
        return first.source() == Claim.Source.NONE ? 0 : used - (reserves ? 0 : 1);
    }

    /** Whether an authenticator may answer the request, so that no verdict behind it would come in time. */
    boolean isLogin() {
        return match.route().isFormLogin() || rule.defence().success() != null;
    }
}
