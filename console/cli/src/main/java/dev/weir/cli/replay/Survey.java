package dev.weir.cli.replay;

import dev.weir.address.Address;
import dev.weir.address.Client;
import dev.weir.body.Rejection;
import dev.weir.cli.rules.Quotas;
import dev.weir.key.KeyHasher;
import dev.weir.match.Match;
import dev.weir.match.RouteIndex;
import dev.weir.request.Request;
import dev.weir.rule.Budget;
import dev.weir.rule.Caller;
import dev.weir.rule.Limits;
import dev.weir.rule.Mode;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.rule.Success;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures what clients asked for, whether or not the rules would have let them. */
final class Survey {
    /** In the order of the rules. */
    final List<Demand> demands;

    long requests;
    long first;
    long last;
    long unmatched;
    long allowed;
    long fromProxy;
    boolean anyUser;
    long refusedThen;

    /** Whether there were too many keys to follow, so that some were forgotten before the end. */
    boolean overflowed;

    /** The majority vote of Boyer and Moore. The lead is a lower bound on the address's requests. */
    @Nullable
    Address commonest;

    long lead;

    private final Rules rules;
    private final RouteIndex<Demand> index;
    private final List<Gauge> gauges = new ArrayList<>();
    private final KeyHasher hasher = new KeyHasher();
    private final int maxKeys;
    private int keys;

    /** What is asked of one rule. Gauges are made when they are first needed, since a file may have many rules. */
    static final class Demand {
        final Coverage coverage;
        final Map<Limits, Gauge> byTier = new HashMap<>(2);

        @Nullable
        Gauge time;

        long matched;

        Demand(Coverage coverage) {
            this.coverage = coverage;
        }
    }

    Survey(Rules rules, List<Coverage> coverages, int maxKeys) {
        this.rules = rules;
        this.maxKeys = maxKeys;
        demands = coverages.stream().map(Demand::new).toList();
        index = new RouteIndex<>(demands, demand -> demand.coverage.rule.scope());
    }

    void see(Arrival arrival) {
        Request request = arrival.request();
        Client client = rules.proxies().clientOf(request);
        count(arrival, client.address());
        if (rules.mode() == Mode.ENFORCE && rules.deny().contains(client.address())) {
            return;
        }
        if (!client.hidden() && rules.allow().contains(client.address())) {
            allowed++;
            return;
        }
        List<Match<Demand>> matches = index.find(request);
        unmatched += matches.isEmpty() ? 1 : 0;
        Caller caller = new Caller(request, client);
        caller.identify(arrival);
        boolean preflight =
                request.method().equals("OPTIONS") && request.header("Access-Control-Request-Method") != null;
        for (Match<Demand> match : matches) {
            match.rule().matched++;
            Rule rule = match.rule().coverage.tested;
            if (rule != null && (!preflight || match.route().names("OPTIONS"))) {
                measure(rule, match, caller, arrival);
            }
        }
        if (keys > maxKeys) {
            forgetIdleHalf();
        }
    }

    private void count(Arrival arrival, Address address) {
        first = requests++ == 0 ? arrival.time() : first;
        last = arrival.time();
        fromProxy += rules.proxies().trusted().contains(address) ? 1 : 0;
        anyUser = anyUser || arrival.user() != null;
        refusedThen += arrival.status() == 429 ? 1 : 0;
        commonest = lead == 0 ? address : commonest;
        lead += address.equals(commonest) ? 1 : -1;
    }

    private void measure(Rule rule, Match<Demand> match, Caller caller, Arrival arrival) {
        Demand demand = match.rule();
        long key;
        try {
            key = hasher.hash(rule.rates().by().keyOf(caller, match));
        } catch (Rejection ambiguous) {
            return;
        }
        Budget budget = rule.load().budget();
        if (budget != null) {
            if (demand.time == null) {
                demand.time = keep(new Gauge(List.of(Quotas.of(budget))));
            }
            long units = Math.max(1, arrival.entry().duration() / Budget.UNIT_MICROS);
            keys += demand.time.add(key, arrival.time(), units);
        }
        Success success = rule.defence().success();
        Request request = arrival.request();
        if (success == null || arrival.failed() || !success.describes(arrival, request.base(), request.path())) {
            Limits limits = rule.rates().limitsFor(caller);
            Gauge gauge = demand.byTier.get(limits);
            if (gauge == null) {
                gauge = keep(new Gauge(Quotas.of(limits)));
                demand.byTier.put(limits, gauge);
            }
            keys += gauge.add(key, arrival.time(), rule.rates().cost());
        }
    }

    private Gauge keep(Gauge gauge) {
        gauges.add(gauge);
        return gauge;
    }

    private void forgetIdleHalf() {
        overflowed = true;
        long[] times = gauges.stream().flatMapToLong(Gauge::lastSeen).sorted().toArray();
        retire(times[times.length / 2]);
    }

    private void retire(long time) {
        gauges.forEach(gauge -> keys -= gauge.retire(time));
    }

    /** Brings all keys into the gauges' figures. */
    void finish() {
        retire(Long.MAX_VALUE);
    }
}
