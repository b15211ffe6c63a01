package dev.weir.node;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.report.Report;
import dev.weir.report.Usage;
import dev.weir.rule.Budget;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Store;
import dev.weir.time.Micros;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stored states that an operator's words stand for, to be read or forgotten. */
final class Enquiry {
    private final Store store;
    private final KeyText keyText;
    private final List<State> states = new ArrayList<>();

    /** Those of the listed keys that were found by another of their parts. */
    private final Set<String> addresses = new HashSet<>();

    /** One claim for each tier, since a state doesn't say which its key is in. */
    private record State(String rule, Counter counter, Key key, List<Claim> claims) {}

    /**
     * Takes an empty {@code only} for all rules, and an empty {@code with} for none.
     *
     * @param reports whose lists tell the rest of a key of which only one part is given, such as an account
     */
    Enquiry(Node node, String only, String key, String with, Supplier<List<Report>> reports) {
        Rules rules = node.edition().rules();
        store = node.engine().store();
        keyText = rules.keyText();
        Spellings spellings = new Spellings(rules);
        Optional<Key> written = spellings
                .written(key)
                .map(found -> findable(found, node)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "the memory store can't find this key by its digest any more; give its plain value")));
        List<String> values = with.isEmpty() ? List.of(key) : List.of(key, with);
        // Leases are work in flight and familiar sources: nothing that counts against a key.
        Map<String, List<Counter>> counters = rules.counters().stream()
                .filter(counter -> quota(counter).algorithm() != Algorithm.LEASE)
                .collect(Collectors.groupingBy(counter -> counter.rule().split("@", 2)[0]));
        if (!only.isEmpty() && !counters.containsKey(only)) {
            throw new IllegalArgumentException("no rule of that name counts anything");
        }
        counters.keySet().removeIf(rule -> !only.isEmpty() && !rule.equals(only));
        Map<String, List<String>> listed = with.isEmpty() && written.isEmpty() ? listed(reports.get()) : Map.of();
        for (Rule rule : rules.rules()) {
            List<String> texts = listed.getOrDefault(rule.name(), List.of());
            Set<String> parts = texts.isEmpty()
                    ? Set.of()
                    : Spellings.partsOf(rule, key).map(keyText::of).collect(Collectors.toSet());
            List<Key> longer = texts.stream()
                    .distinct()
                    .filter(text -> Stream.of(text.split("\\+", -1)).anyMatch(parts::contains))
                    .flatMap(text -> spellings.written(text).flatMap(found -> findable(found, node)).stream())
                    .toList();
            longer.forEach(this::noteAddress);
            Stream.concat(written.map(Stream::of).orElseGet(() -> Spellings.keysOf(rule, values)), longer.stream())
                    .distinct()
                    .forEach(found -> add(rule.name(), counters, found));
        }
        rules.limiters()
                .values()
                .forEach(limiter -> add(limiter.rule(), counters, written.orElse(new Key(Key.Kind.GIVEN, key))));
    }

    private void noteAddress(Key key) {
        for (Key part = key; part != null; part = part.next()) {
            if (part.kind().equals(Key.Kind.IP)) {
                addresses.add(part.value());
            }
        }
    }

    /** The keys that are banned or were refused of late, by rule. */
    private static Map<String, List<String>> listed(List<Report> reports) {
        return reports.stream()
                .flatMap(report -> Stream.concat(
                        report.bans().stream().map(ban -> Map.entry(ban.rule(), ban.key())),
                        report.offenders().stream().map(offender -> Map.entry(offender.rule(), offender.key()))))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    /** The memory store knows keys only by their values, so a digest must be one that the lists remember. */
    private Optional<Key> findable(Key key, Node node) {
        if (!key.has(Key.Kind.WRITTEN)) {
            return Optional.of(key);
        }
        return node.engine()
                .figures()
                .keyWritten(keyText.of(key))
                .or(() -> Optional.of(key))
                .filter(found -> store.isShared() || !found.has(Key.Kind.WRITTEN));
    }

    private void add(String rule, Map<String, List<Counter>> counters, Key key) {
        for (Counter counter : counters.getOrDefault(rule, List.of())) {
            List<Claim> claims = counter.meters().stream()
                    .map(meter -> new Claim(counter, meter, key, 1))
                    .toList();
            states.add(new State(rule, counter, key, claims));
        }
    }

    private static Quota quota(Counter counter) {
        return counter.meters().get(0).quota();
    }

    List<Usage> read() {
        List<State> shown = states.stream()
                .filter(state -> !state.counter().rule().endsWith("@settled"))
                .toList();
        List<Claim> claims =
                shown.stream().flatMap(state -> state.claims().stream()).toList();
        await(claims.stream().map(claim -> store.peek(new Claim[] {claim})));
        if (claims.stream().anyMatch(claim -> claim.source() != Claim.Source.STORE)) {
            throw new IllegalStateException("the store can't be reached");
        }
        return shown.stream()
                .flatMap(state -> state.claims().stream()
                        .filter(claim ->
                                claim.remaining() < claim.meter().quota().burst())
                        .map(claim -> usage(state, claim)))
                .distinct()
                .toList();
    }

    void forget() {
        if (addresses.size() > 1) {
            throw new IllegalArgumentException("this is banned or refused from " + addresses.size()
                    + " addresses, and some may be guessers; give one of them in 'with' (on the page, Together with),"
                    + " or a key as the look-up lists it");
        }
        await(states.stream()
                .map(state -> store.reset(new Claim[] {state.claims().get(0)})));
    }

    private static void await(Stream<? extends CompletableFuture<?>> calls) {
        try {
            CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            throw new IllegalStateException("the store can't be reached", e);
        }
    }

    private Usage usage(State state, Claim claim) {
        Counter counter = state.counter();
        Quota quota = claim.meter().quota();
        String purpose = counter.meters().size() > 1 ? "tier" : counter.rule().replaceFirst("^[^@]*@?", "");
        String rate = amount(counter, quota.permits()) + '/' + quota.window().inWords();
        return new Usage(
                state.rule(),
                keyText.of(state.key()),
                quota.algorithm() == Algorithm.BAN ? purpose : (purpose + ' ' + rate).strip(),
                amount(counter, quota.burst() - claim.remaining()),
                Micros.toSeconds(claim.retryIn()),
                Micros.toSeconds(claim.resetIn()));
    }

    private static String amount(Counter counter, long permits) {
        return counter.rule().endsWith("@budget")
                ? BigDecimal.valueOf(permits * Budget.UNIT_MICROS, 6)
                                .stripTrailingZeros()
                                .toPlainString() + "s"
                : Long.toString(permits);
    }
}
