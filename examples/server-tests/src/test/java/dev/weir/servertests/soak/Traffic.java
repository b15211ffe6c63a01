package dev.weir.servertests.soak;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;

/** Sends kinds of requests to all nodes at a steady pace, and counts what comes of each kind. */
final class Traffic {
    private final Schedule schedule;
    private final List<Node> nodes;
    private final List<Kind> kinds = new ArrayList<>();

    Traffic(Schedule schedule, List<Node> nodes) {
        this.schedule = schedule;
        this.nodes = nodes;
    }

    /** The rate is for all nodes together. */
    Kind send(String name, double perSecond, int threadsPerNode, Visit visit) {
        Kind kind = new Kind(name);
        kinds.add(kind);
        int threads = threadsPerNode * nodes.size();
        for (int i = 0; i < threads; i++) {
            Node node = nodes.get(i % nodes.size());
            Connection connection = new Connection(node.server);
            schedule.repeat(1000 * i / perSecond, 1000 * threads / perSecond, round -> {
                String outcome;
                try {
                    outcome = visit.make(node, connection).toString();
                } catch (IOException e) {
                    connection.close();
                    outcome = node.name + ": " + e;
                }
                kind.outcomes.merge(outcome, 1L, Long::sum);
            });
        }
        return kind;
    }

    void report(Results results) {
        for (Kind kind : kinds) {
            Set<String> seen = kind.outcomes.keySet();
            boolean asExpected = seen.containsAll(kind.required)
                    && seen.stream().allMatch(one -> kind.required.contains(one) || kind.allowed.contains(one));
            results.check("answers: " + kind.name, asExpected, kind.outcomes.toString());
        }
    }

    interface Visit {
        /** Returns the outcome, which is usually a status. */
        Object make(Node node, Connection connection) throws IOException, InterruptedException;
    }

    /** Any outcome that is not named fails the run: a 500, say, or a broken connection. */
    static final class Kind {
        private final String name;
        private final Map<String, Long> outcomes = new ConcurrentSkipListMap<>();
        private Set<String> required = Set.of();
        private Set<String> allowed = Set.of();

        private Kind(String name) {
            this.name = name;
        }

        Kind mustSee(String... these) {
            required = Set.of(these);
            return this;
        }

        void maySee(String... these) {
            allowed = Set.of(these);
        }

        long count(String outcome) {
            return outcomes.getOrDefault(outcome, 0L);
        }
    }
}
