package dev.weir.servertests.soak;

import static java.util.stream.Collectors.toMap;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** One of the servers, and its own account of when it had the store. */
final class Node {
    final String name;
    final Server server;
    final Path rules;
    private final NavigableMap<Long, Long> fallbacksByAnswer = new ConcurrentSkipListMap<>();
    private final NavigableMap<Long, Long> fallbacksByQuestion = new ConcurrentSkipListMap<>();

    Node(String name, Server server, String rules) {
        this.name = name;
        this.server = server;
        this.rules = server.base().resolve(rules);
    }

    /** One request on a connection of its own. */
    Answer get(String address, String target) throws IOException {
        try (Connection connection = new Connection(server)) {
            return connection.get(address, target);
        }
    }

    Vitals vitals() throws IOException {
        return vitals("/vitals");
    }

    Vitals vitalsAfterGc() throws IOException {
        return vitals("/vitals?gc");
    }

    private Vitals vitals(String target) throws IOException {
        Answer answer = get(Server.HOST, target);
        if (answer.status() != 200) {
            throw new IOException(name + " answers " + target + " with " + answer.status());
        }
        return new Vitals(
                answer.body().lines().map(line -> line.split("=", 2)).collect(toMap(pair -> pair[0], pair -> pair[1])));
    }

    void noteFallbacks() throws IOException {
        long asked = System.currentTimeMillis();
        long fallbacks = vitals().number("fallbacks");
        fallbacksByQuestion.put(asked, fallbacks);
        fallbacksByAnswer.put(System.currentTimeMillis(), fallbacks);
    }

    /** Whether the store made every one of this node's decisions between these times. */
    boolean hadStore(long start, long end) {
        Map.Entry<Long, Long> before = fallbacksByAnswer.lowerEntry(start);
        Map.Entry<Long, Long> after = fallbacksByQuestion.higherEntry(end);
        return before != null && after != null && before.getValue().equals(after.getValue());
    }

    record Vitals(Map<String, String> figures) {
        long number(String name) {
            return Long.parseLong(figures.get(name));
        }

        boolean isUp() {
            return Boolean.parseBoolean(figures.get("up"));
        }
    }
}
