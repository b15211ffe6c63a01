package dev.weir.servertests.soak;

import dev.weir.redis.RedisServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Pauses Redis and restarts it empty, in turn, and sees that the nodes notice and come back. */
final class Faults {
    /** Longer than a lease, and than a node is counted without a heartbeat. */
    private static final int OUTAGE_MILLIS = 12_000;

    private final Schedule schedule;
    private final RedisServer redis;
    private final List<Node> nodes;
    private final List<Long> deaths = new ArrayList<>();
    private int faults;
    private int recovered;
    private long slowest;

    Faults(Schedule schedule, RedisServer redis, List<Node> nodes) {
        this.schedule = schedule;
        this.redis = redis;
        this.nodes = nodes;
        double period = Math.min(120_000, schedule.millis / 2.0);
        schedule.repeat(period / 4, period, round -> strike(round % 2 == 0));
    }

    /** How often Redis had lost its data by then. */
    long lifeAt(long time) {
        return deaths.stream().filter(death -> death <= time).count();
    }

    private void strike(boolean pause) throws Exception {
        faults++;
        schedule.say(pause ? "pausing Redis" : "killing Redis");
        if (pause) {
            redis.pause();
        } else {
            redis.kill();
            deaths.add(System.currentTimeMillis());
        }
        Thread.sleep(OUTAGE_MILLIS);
        boolean noticed = Results.soon(() -> allAre(false));
        if (pause) {
            redis.resume();
        } else {
            redis.restart();
        }
        long back = schedule.elapsed();
        boolean whole = Results.soon(() -> allAre(true) && shareALimit());
        long took = schedule.elapsed() - back;
        slowest = Math.max(slowest, took);
        recovered += noticed && whole ? 1 : 0;
        schedule.say("Redis is back; noticed: %b; recovered: %b, after %d ms".formatted(noticed, whole, took));
    }

    private boolean allAre(boolean up) throws IOException {
        for (Node node : nodes) {
            Node.Vitals vitals = node.vitals();
            if (vitals.isUp() != up || (up && vitals.number("nodes") != nodes.size())) {
                return false;
            }
        }
        return true;
    }

    private boolean shareALimit() throws IOException {
        String address = Mix.newAddress();
        return nodes.get(0).get(address, "/probe/shared").status() == 200
                && nodes.get(1).get(address, "/probe/shared").status() == 429;
    }

    void report(Results results) {
        results.check(
                "recovery",
                faults >= 2 && recovered == faults,
                "from %d of %d outages (%d restarts), within %d ms"
                        .formatted(recovered, faults, deaths.size(), slowest));
    }
}
