package dev.weir.store;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.config.RulesFile;
import dev.weir.config.Stores;
import dev.weir.key.Key;
import dev.weir.rule.Rules;
import dev.weir.setting.Yaml;
import dev.weir.time.SystemClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/** One server's store, with the limiters of a rules file to make claims from. */
public final class Node implements AutoCloseable {
    private final Rules rules;
    private final Store store;
    private final Map<Algorithm, Counter> others = new EnumMap<>(Algorithm.class);
    private final List<String> log = new CopyOnWriteArrayList<>();

    public Node(String text, LongSupplier clock, BiFunction<RulesFile, StoreContext, Store> opener) {
        RulesFile file = RulesFile.read(Yaml.parse("rules", text, name -> null));
        rules = file.rules();
        List<Counter> counters = new ArrayList<>(rules.counters());
        for (Algorithm algorithm : List.of(Algorithm.BAN, Algorithm.DISTINCT, Algorithm.LEASE)) {
            Quota quota = Quota.of(algorithm, algorithm == Algorithm.BAN ? 1 : 2, Window.of(Duration.ofDays(1)));
            Counter counter = new Counter(counters.size(), "test@other", List.of(quota.meter()), OnFailure.LOCAL);
            counters.add(counter);
            others.put(algorithm, counter);
        }
        StoreContext context = new StoreContext(
                counters,
                rules.namespace().orElse(""),
                rules.keyText(),
                clock,
                (level, line) -> log.add(level + " " + line));
        store = opener.apply(file, context);
    }

    public static Node open(String text) {
        return new Node(
                text, new SystemClock(), (file, context) -> Stores.open(file.settings(), Optional.empty(), context));
    }

    public Store store() {
        return store;
    }

    /** The lines so far, each after its level. */
    public List<String> log() {
        return log;
    }

    public Claim[] claims(String limiter, Key key, long cost) {
        return rules.limiters().get(limiter).limits().claims(key, cost);
    }

    public Claim[] claims(String limiter, String user) {
        return claims(limiter, user(user), 1);
    }

    public Claim[] claims(String limiter, String user, Claim.Role role) {
        return new Claim[] {claims(limiter, user)[0].again(1, role)};
    }

    /** On a ban of at most a day, or a roster that keeps two members for a day. */
    public Claim[] claims(Algorithm algorithm, String user, long cost, Claim.Role role) {
        Counter counter = others.get(algorithm);
        return new Claim[] {new Claim(counter, counter.meters().get(0), user(user), cost, role)};
    }

    public Outcome decide(Claim[]... groups) {
        Claim[] claims = Claims.NONE;
        for (Claim[] group : groups) {
            claims = Claims.concat(claims, group);
        }
        return store.decide(claims, 0).join();
    }

    public boolean admits(String limiter, String user) {
        return decide(claims(limiter, user)) == Outcome.ADMITTED;
    }

    /** How many of so many requests in a row pass. */
    public int admitted(String limiter, String user, int requests) {
        int admitted = 0;
        for (int i = 0; i < requests; i++) {
            admitted += admits(limiter, user) ? 1 : 0;
        }
        return admitted;
    }

    public Claim peek(String limiter, Key key) {
        Claim[] claims = claims(limiter, key, 1);
        store.peek(claims).join();
        return claims[0];
    }

    public Claim peek(String limiter, String user) {
        return peek(limiter, user(user));
    }

    public static Key user(String name) {
        return new Key(Key.Kind.USER, name);
    }

    public static Key address(String address) {
        return new Key(Key.Kind.IP, address);
    }

    @Override
    public void close() {
        store.close();
    }
}
