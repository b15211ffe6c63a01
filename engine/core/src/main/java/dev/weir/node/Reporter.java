package dev.weir.node;

import dev.weir.cache.ResponseCache;
import dev.weir.figure.Figures;
import dev.weir.figure.Recent;
import dev.weir.figure.RuleCounts;
import dev.weir.figure.Seen;
import dev.weir.key.Key;
import dev.weir.load.ConcurrencyCap;
import dev.weir.match.Route;
import dev.weir.report.Report;
import dev.weir.rule.Ban;
import dev.weir.rule.Mode;
import dev.weir.rule.Policy;
import dev.weir.rule.Rules;
import dev.weir.store.Claim;
import dev.weir.store.Store;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Puts a node's figures together. */
final class Reporter {
    final String id = UUID.randomUUID().toString();
    private final long started = System.currentTimeMillis();
    private final Node node;
    private final Reloads reloads;
    private final Figures figures;
    private final Store store;

    Reporter(Node node, Reloads reloads) {
        this.node = node;
        this.reloads = reloads;
        figures = node.engine().figures();
        store = node.engine().store();
    }

    Report report() {
        figures.tick();
        return new Report(
                id,
                ManagementFactory.getRuntimeMXBean().getName(),
                node.context.namespace(),
                System.currentTimeMillis(),
                started,
                reloads.state(),
                figures.requests.sum(),
                figures.refused.sum(),
                figures.recent.seconds(),
                rules(node.edition().rules()),
                figures.recent.latency(),
                store.status(),
                node.cache().map(ResponseCache::bytes).orElse(0L),
                figures.recent.offenders(),
                figures.nearLimit(),
                figures.recent.routes(),
                figures.bans(this::stillRuns));
    }

    private List<Report.Rule> rules(Rules rules) {
        return Stream.concat(
                        rules.rules().stream()
                                .map(rule -> rule(
                                        rule.name(), rule.mode(), rule.scope().match())),
                        rules.limiters().values().stream()
                                .sorted(Comparator.comparing(Policy::name))
                                .map(limiter -> rule(limiter.rule(), limiter.mode(), List.of())))
                .toList();
    }

    private Report.Rule rule(String name, Mode mode, List<Route> routes) {
        RuleCounts counts = figures.of(name);
        Recent.Share recent = figures.recent.share(name, counts);
        Optional<ConcurrencyCap> cap = node.gate().capOf(name);
        return new Report.Rule(
                name,
                mode == Mode.SHADOW,
                routes.stream().map(Route::toString).toList(),
                counts.matched(),
                counts.admitted.sum(),
                counts.refused.sum(),
                counts.delayed.sum(),
                counts.shadowRefused.sum(),
                counts.banned.sum(),
                recent.matched(),
                recent.refused(),
                recent.keys(),
                counts.cacheHits.sum(),
                counts.cacheMisses.sum(),
                counts.cacheBypasses.sum(),
                cap.map(ConcurrencyCap::working).orElse(0),
                cap.map(ConcurrencyCap::waiting).orElse(0),
                cap.map(ConcurrencyCap::cap).orElse(0));
    }

    /** A ban that can't be checked stays listed. */
    private CompletableFuture<Boolean> stillRuns(Seen seen) {
        Optional<Ban> ban = node.edition().rules().rules().stream()
                .filter(rule -> rule.name().equals(seen.rule()))
                .findAny()
                .map(rule -> rule.defence().ban());
        if (ban.isEmpty() || (seen.key().has(Key.Kind.WRITTEN) && !store.isShared())) {
            return CompletableFuture.completedFuture(ban.isPresent());
        }
        Claim check = ban.get().check(seen.key());
        return store.peek(new Claim[] {check})
                .thenApply(outcome -> check.retryIn() > 0 || check.source() != Claim.Source.STORE);
    }
}
