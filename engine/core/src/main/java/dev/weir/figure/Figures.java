package dev.weir.figure;

import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.log.Incident;
import dev.weir.report.Report;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.time.Micros;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** One node's figures. Counts are exact. Times and lists come from samples, so their cost doesn't grow with traffic. */
public final class Figures implements Consumer<Incident> {
    private static final long NEAR_MICROS = 60_000_000;
    private static final int LISTED_NEAR = 25;
    private static final int LISTED_BANS = 100;

    public final HotCount requests = new HotCount();
    public final HotCount refused = new HotCount();
    public final Sampler visits = new Sampler();
    public final Sampler calls = new Sampler();
    public final Sampler refusals = new Sampler();
    public final Recent recent;

    private final Map<String, RuleCounts> rules = new ConcurrentHashMap<>();
    private final Latest<Report.NearLimit> near = new Latest<>();
    private final Latest<String> bans = new Latest<>();
    private final KeyText keyText;
    private final LongSupplier clock;

    public Figures(KeyText keyText, LongSupplier clock) {
        this.keyText = keyText;
        this.clock = clock;
        recent = new Recent(rules, clock);
    }

    public RuleCounts of(String rule) {
        return rules.computeIfAbsent(rule, name -> new RuleCounts());
    }

    /** Drops the counts of rules that are gone. What a rule refused in another mode is no longer recent. */
    public void follow(Map<String, ?> modesBefore, Map<String, ?> modes) {
        for (String name : List.copyOf(rules.keySet())) {
            if (!modes.containsKey(name)) {
                rules.remove(name);
                recent.forget(name, new RuleCounts());
            } else if (!Objects.equals(modes.get(name), modesBefore.get(name))) {
                recent.forget(name, of(name));
            }
        }
    }

    /** Lets time pass where no event does. */
    public void tick() {
        Stream.of(visits, calls, refusals).forEach(Sampler::adapt);
        recent.roll();
    }

    @Override
    public void accept(Incident incident) {
        if (incident.isBan()) {
            if (!incident.shadow()) {
                Seen seen = Seen.of(incident, keyText);
                bans.put(seen, clock.getAsLong() + incident.banMicros(), seen.address());
            }
        } else if (incident.key() != null) {
            int weight = refusals.pick(ThreadLocalRandom.current().nextLong());
            if (weight > 0) {
                refused(incident, weight);
            }
        }
    }

    /** Takes a refusal that {@link #refusals} has picked. */
    public void refused(Incident incident, int weight) {
        recent.refused(Seen.of(incident, keyText), weight);
    }

    public void decided(long nanos, int weight) {
        recent.decided(nanos, weight);
    }

    /** Takes the claims that a rule admitted in a sampled decision. */
    public void admitted(String rule, Claim[] claims) {
        Claim tightest = Claims.tightest(claims);
        long limit = tightest == null ? 0 : tightest.meter().quota().burst();
        // A queue, or a limit of one, is full after any request.
        if (tightest != null && tightest.remaining() * 5 <= limit && limit > tightest.cost()) {
            Seen seen = Seen.of(rule, tightest.key(), null, keyText);
            near.put(
                    seen,
                    clock.getAsLong() + Math.min(NEAR_MICROS, tightest.resetIn()),
                    new Report.NearLimit(rule, seen.text(), tightest.remaining(), limit));
        }
    }

    /** Takes a sampled request that the application has answered. */
    public void served(String method, String path, int status, List<String> rules, long micros, int weight) {
        recent.served(new Report.RouteCost(RouteName.of(method, path, status), weight, micros / 1e6 * weight, rules));
    }

    public List<Report.NearLimit> nearLimit() {
        return near.newestFirst(clock.getAsLong()).stream()
                .map(Latest.Entry::value)
                .sorted(Comparator.comparingDouble(key -> (double) key.remaining() / key.limit()))
                .limit(LISTED_NEAR)
                .toList();
    }

    /** Any node may have ended a ban early, so each is listed only if it {@code stillRuns}. */
    public List<Report.Ban> bans(Function<Seen, CompletableFuture<Boolean>> stillRuns) {
        List<CompletableFuture<Void>> checks = bans.newestFirst(clock.getAsLong()).stream()
                .limit(LISTED_BANS)
                .map(ban -> stillRuns.apply(ban.seen()).thenAccept(runs -> {
                    if (!runs) {
                        bans.remove(ban);
                    }
                }))
                .toList();
        checks.forEach(CompletableFuture::join);
        long now = clock.getAsLong();
        return bans.newestFirst(now).stream()
                .limit(LISTED_BANS)
                .map(ban -> new Report.Ban(
                        ban.seen().rule(), ban.seen().text(), ban.value(), Micros.toSeconds(ban.until() - now)))
                .toList();
    }

    /** The key behind a text in one of the lists. */
    public Optional<Key> keyWritten(String text) {
        long now = clock.getAsLong();
        return Stream.of(bans.newestFirst(now), near.newestFirst(now))
                .flatMap(entries -> entries.stream().map(Latest.Entry::seen))
                .filter(seen -> seen.text().equals(text))
                .findAny()
                .or(() -> recent.refusedKeys().stream()
                        .filter(seen -> seen.text().equals(text))
                        .findAny())
                .map(Seen::key);
    }
}
