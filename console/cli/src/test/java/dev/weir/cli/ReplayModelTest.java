package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds a replay of a generated, shuffled log to a count that shares no code with it. */
class ReplayModelTest {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
    private static final int LIMIT = 6;
    private static final int WINDOW = 60;

    private final Map<String, List<Long>> timesByKey = new TreeMap<>();
    private final String log;

    @TempDir
    Path folder;

    ReplayModelTest() {
        Random random = new Random(11);
        Map<Double, String> lines = new TreeMap<>();
        for (int client = 1; client <= 150; client++) {
            long time = 1_798_761_600L + random.nextInt(3000);
            int pace = 2 + random.nextInt(40);
            for (int i = random.nextInt(client % 10 == 0 ? 400 : 60); i >= 0; i--) {
                time += random.nextInt(random.nextInt(20) == 0 ? 300 : pace);
                boolean matches = random.nextInt(5) > 0;
                if (matches) {
                    timesByKey
                            .computeIfAbsent("ip=192.0.2." + client, key -> new ArrayList<>())
                            .add(time);
                }
                lines.put(
                        time + 30 * random.nextDouble(),
                        "192.0.2.%d - - [%s] \"POST %s HTTP/1.1\" 200 5\n"
                                .formatted(
                                        client,
                                        TIME.format(
                                                Instant.ofEpochSecond(time).atOffset(ZoneOffset.ofHours(client % 3))),
                                        matches
                                                ? List.of("/join", "/%6aoin?a", "//join/")
                                                        .get(i % 3)
                                                : "/other"));
            }
        }
        log = String.join("", lines.values());
    }

    private Run replay(String settings) {
        String rules = "trusted-proxies: none\nrules: {join: {match: POST /join, limit: 6/min, " + settings + "}}";
        return Run.on(folder, rules, log, "replay", "-", "--json", "--top", "999", "--reorder", "500");
    }

    /** Whether one more fits after those that were admitted. */
    private static BiPredicate<List<Long>, Long> model(String algorithm) {
        return switch (algorithm) {
            case "fixed-window" ->
                (admitted, now) -> admitted.stream()
                                .filter(time -> time / WINDOW == now / WINDOW)
                                .count()
                        < LIMIT;
            case "token-bucket" ->
                (admitted, now) -> {
                    for (int i = 0; i < admitted.size(); i++) {
                        if ((admitted.size() - i + 1 - LIMIT) * (long) WINDOW > (now - admitted.get(i)) * LIMIT) {
                            return false;
                        }
                    }
                    return true;
                };
            default ->
                (admitted, now) ->
                        admitted.stream().filter(time -> time > now - WINDOW).count() < LIMIT;
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"sliding-window", "sliding-log", "fixed-window", "token-bucket"})
    void refusesTheSameRequestsOfTheSameClients(String algorithm) {
        agree(replay("algorithm: " + algorithm), model(algorithm), 0);
    }

    @Test
    void bansGrowAsInTheModel() {
        agree(replay("ban: {first: 45s, max: 5min}"), model("sliding-window"), 45);
    }

    private void agree(Run run, BiPredicate<List<Long>, Long> fits, long firstBan) {
        Map<Object, Object> refused = new HashMap<>();
        int bans = 0;
        for (Map.Entry<String, List<Long>> client : timesByKey.entrySet()) {
            List<Long> admitted = new ArrayList<>();
            long bannedUntil = 0;
            long ban = 0;
            for (long now : client.getValue()) {
                if (now >= bannedUntil && fits.test(admitted, now)) {
                    admitted.add(now);
                } else if (now >= bannedUntil && firstBan > 0) {
                    ban = now < bannedUntil + 300 ? Math.min(2 * ban, 300) : firstBan;
                    bannedUntil = now + ban;
                    bans++;
                }
            }
            if (admitted.size() < client.getValue().size()) {
                refused.put(client.getKey(), client.getValue().size() - admitted.size());
            }
        }
        List<Object> keys = run.each("rules.0.mostRefused", "key");
        List<Object> counts = run.each("rules.0.mostRefused", "refused");
        assertThat(keys.stream().collect(Collectors.toMap(key -> key, key -> counts.get(keys.indexOf(key)))))
                .hasSizeBetween(10, 140)
                .isEqualTo(refused);
        assertThat(run.at("refused"))
                .isEqualTo(refused.values().stream().mapToInt(n -> (int) n).sum());
        assertThat(run.at("rules.0.bans")).isEqualTo(bans);
        assertThat((int) run.at("logs.0.reordered")).isGreaterThan(1000);
    }

    @Test
    void oneScraperInASmallLogDoesNotSetTheSuggestion() {
        StringBuilder small = new StringBuilder();
        for (int second = 0; second < 60; second++) {
            String line = "192.0.2.%d - - [01/Jan/2027:00:00:%02d +0000] \"GET / HTTP/1.1\" 200 5\n";
            small.append(line.formatted(1 + second % 30, second));
            small.append(line.formatted(99, second).repeat(4));
        }
        Run run = Run.on(folder, "rules: {r: {limit: 30/min}}", small.toString(), "replay", "-", "--json");
        assertThat(run.at("rules.0.rates.0.suggestion.0")).isEqualTo("limit: 5/min");
    }

    @Test
    void peaksAndTheSuggestionFollowTheStatedMethod() {
        List<Integer> peaks = timesByKey.values().stream()
                .map(times -> times.stream()
                        .map(now -> (int) times.stream()
                                .filter(time -> time <= now && time > now - WINDOW)
                                .count())
                        .max(Comparator.naturalOrder())
                        .orElseThrow())
                .sorted()
                .toList();
        Run run = replay("mode: shadow");
        String minute = "rules.0.rates.0.peaks.1.";
        int p99 = peaks.get((int) Math.ceil(peaks.size() * 0.99) - 1);
        assertThat(run.at("rules.0.keys")).isEqualTo(peaks.size());
        assertThat(run.at(minute + "median")).isEqualTo(peaks.get((peaks.size() - 1) / 2));
        // The busiest keys are past what is kept exactly.
        assertThat((int) run.at(minute + "p99")).isBetween(p99, p99 + p99 / 10);
        assertThat(run.at(minute + "keysOverLimit"))
                .isEqualTo(run.at("rules.0.keysRefused"))
                .isEqualTo((int) peaks.stream().filter(peak -> peak > LIMIT).count());
        assertThat((int) run.at(minute + "suggested")).isBetween(2 * p99, 3 * p99);
        assertThat(run.at("rules.0.rates.0.suggestion.0")).isEqualTo("limit: " + run.at(minute + "suggested") + "/min");
        assertThat(run.at("refused")).isEqualTo(0);
    }
}
