package dev.weir.jmh.compare;

import java.util.List;

/** Whole requests: through the gate, through each adapter, and with each feature. */
final class RequestPlan {
    private static final List<String> FEATURES = List.of("window", "field", "login", "concurrency", "cache");

    private RequestPlan() {}

    static void addTo(Plan plan) {
        for (int rules : plan.full ? List.of(1, 10, 100, 1000) : List.of(10, 1000)) {
            Timing timing = plan.full ? new Timing(1, 4, 5, 1, 1.5) : new Timing(1, 1.5, 4, 0.2, 1.5);
            plan.fork("rules", "Matching.decide -prof gc -p rules=" + rules, timing);
            if (plan.full) {
                plan.fork("rules", "Matching.decide -prof gc -p rules=" + rules + Plan.SAMPLED, timing);
            }
        }
        plan.fork(
                "features",
                "Replay.lines -prof gc",
                plan.full ? new Timing(1, 8, 5, 1, 3) : new Timing(1, 3, 4, 0.4, 2.5));
        adapters(plan, "tomcat", List.of("none", "weir-filter", "bucket4j-filter"), "requests filter");
        adapters(plan, "tomcat", List.of("headers-only", "weir-valve"), "requests");
        adapters(
                plan,
                "jetty",
                plan.full
                        ? List.of("none", "weir-filter", "bucket4j-filter", "weir-handler")
                        : List.of("none", "weir-handler"),
                "requests");
        features(
                plan,
                "tomcat",
                plan.full ? List.of("none", "weir-filter", "weir-valve") : List.of("none", "weir-filter"));
        if (plan.full) {
            features(plan, "jetty", List.of("none", "weir-handler"));
        }
    }

    private static void adapters(Plan plan, String server, List<String> guards, String tags) {
        for (String guard : guards) {
            plan.fork(
                    tags,
                    request(server, guard, "bucket"),
                    plan.full ? new Timing(3, 10, 5, 1, 2) : new Timing(1, 5, 5, 0.3, 2));
            if (plan.full) {
                plan.fork("requests", request(server, guard, "bucket") + Plan.SAMPLED, new Timing(1, 10, 3, 1, 2));
            }
        }
    }

    private static void features(Plan plan, String server, List<String> guards) {
        for (String guard : guards) {
            boolean bare = guard.equals("none");
            // Without a guard, the other features' requests are the same as the first's.
            for (String feature : bare ? FEATURES.subList(0, 3) : FEATURES) {
                String what = request(server, guard, feature);
                plan.add(
                        "features",
                        "features with " + guard,
                        what,
                        plan.full ? new Timing(1, 6, 5, 1, 2) : new Timing(0, 3, 4, 0.2, 0.3),
                        4);
                if (!bare) {
                    plan.add(
                            "features",
                            "features with " + guard,
                            what + Plan.SAMPLED,
                            plan.full ? new Timing(1, 6, 3, 1, 2) : new Timing(0, 0.5, 1, 0.4, 0.3),
                            4);
                }
            }
        }
    }

    private static String request(String server, String guard, String feature) {
        return "RequestSpeed.request -prof gc -p server=%s -p guard=%s -p feature=%s".formatted(server, guard, feature);
    }
}
