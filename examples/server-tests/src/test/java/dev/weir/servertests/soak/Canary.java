package dev.weir.servertests.soak;

import dev.weir.servertests.harness.Answer;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/** One key that asks all nodes for more than its limit, and whose admissions are held to the algorithm's promise. */
final class Canary {
    static final int CAP = 3;

    private static final String ADDRESS = "192.0.2.1";
    private static final int LIMIT = 10;
    private static final int WINDOW = 5000;

    private final String name;
    private final ToLongFunction<List<Admission>> excess;
    private final Queue<Admission> admissions = new ConcurrentLinkedQueue<>();

    private Canary(String name, ToLongFunction<List<Admission>> excess) {
        this.name = name;
        this.excess = excess;
    }

    static List<Canary> startAll(Traffic traffic) {
        LongBinaryOperator sliding = (from, to) -> LIMIT * ((to - from) / WINDOW + 1);
        LongBinaryOperator fixed = (from, to) -> LIMIT * (to / WINDOW - from / WINDOW + 1);
        LongBinaryOperator bucket = (from, to) -> LIMIT + LIMIT * (to - from) / WINDOW;
        return List.of(
                rate(traffic, "sliding-window", sliding),
                rate(traffic, "sliding-log", sliding),
                rate(traffic, "fixed-window", fixed),
                rate(traffic, "token-bucket", bucket),
                rate(traffic, "leaky-bucket", bucket),
                new Canary("failed logins", all -> overRate(all, sliding))
                        .start(traffic, 6, 1, http -> http.post(ADDRESS, "/sign-in/failures", "account=canary")),
                new Canary(
                                "concurrency",
                                all -> mostAtOnce(all.stream()
                                                .map(Admission::busy)
                                                .toList())
                                        - CAP)
                        .start(traffic, 12, 3, http -> http.get(ADDRESS, "/work/capped?async=original&busy=400")));
    }

    private static Canary rate(Traffic traffic, String algorithm, LongBinaryOperator promise) {
        return new Canary(algorithm, all -> overRate(all, promise))
                .start(traffic, 6, 1, http -> http.get(ADDRESS, "/probe/" + algorithm));
    }

    private Canary start(Traffic traffic, int perSecond, int threadsPerNode, Request request) {
        traffic.send(name, perSecond, threadsPerNode, (node, http) -> {
                    long start = System.currentTimeMillis();
                    Answer answer = request.send(http);
                    if (answer.status() == 200) {
                        admissions.add(new Admission(
                                node, start, System.currentTimeMillis() + 1, answer.header("X-Probe-Busy")));
                    }
                    return answer.status();
                })
                .mustSee("200", "429");
        return this;
    }

    /** Audits what the store admitted, across pauses and reloads too, but for each life of Redis by itself. */
    void report(Results results, Faults faults) {
        long audited = 0;
        long worst = Long.MIN_VALUE;
        for (int life = 0; life <= faults.lifeAt(Long.MAX_VALUE); life++) {
            int current = life;
            List<Admission> byStore = admissions.stream()
                    .filter(one -> faults.lifeAt(one.start) == current && faults.lifeAt(one.end) == current)
                    .filter(one -> one.node.hadStore(one.start, one.end))
                    .sorted(Comparator.comparingLong(Admission::start))
                    .toList();
            audited += byStore.size();
            worst = Math.max(worst, excess.applyAsLong(byStore));
        }
        results.check(
                "limit: " + name,
                worst <= 0 && audited > admissions.size() / 2,
                "%d of %d admissions audited; at worst %+d on the promise"
                        .formatted(audited, admissions.size(), worst));
    }

    /** Each was decided between its start and its end, so a run of them was decided within their joint span. */
    private static long overRate(List<Admission> all, LongBinaryOperator promise) {
        long worst = -LIMIT;
        for (int first = 0; first < all.size(); first++) {
            long end = 0;
            for (int last = first; last < all.size(); last++) {
                end = Math.max(end, all.get(last).end);
                worst = Math.max(worst, last - first + 1 - promise.applyAsLong(all.get(first).start, end));
            }
        }
        return worst;
    }

    /** Takes values of X-Probe-Busy, which say when the application began and ended its work. */
    static long mostAtOnce(List<String> busy) {
        List<Work> all = busy.stream()
                .map(times -> times.split(" "))
                .map(times -> new Work(Instant.parse(times[0]), Instant.parse(times[1])))
                .toList();
        return all.stream()
                .mapToLong(one -> all.stream()
                        .filter(other -> !other.start.isAfter(one.start) && other.end.isAfter(one.start))
                        .count())
                .max()
                .orElse(0);
    }

    private interface Request {
        Answer send(Connection http) throws IOException;
    }

    private record Admission(Node node, long start, long end, String busy) {}

    private record Work(Instant start, Instant end) {}
}
