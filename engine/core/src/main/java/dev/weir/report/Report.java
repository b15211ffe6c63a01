package dev.weir.report;

import java.util.List;

/**
 * One node's figures at a moment. Counts run from its start, and times are milliseconds since the epoch by its clock.
 * Keys are as the log writes them. Routes and keys hold clients' text.
 *
 * @param id differs for every instance and every start
 * @param node the process, as {@code pid@host}
 * @param refused by any enforcing rule, {@code deny}, an order or an outage
 * @param recentSeconds how far back the lists and the recent counts reach
 * @param bans the latest that this node's rules imposed, and that still run
 */
public record Report(
        String id,
        String node,
        String namespace,
        long time,
        long started,
        Source source,
        long requests,
        long refused,
        long recentSeconds,
        List<Rule> rules,
        Latency latency,
        Store store,
        long cacheBytes,
        List<Offender> offenders,
        List<NearLimit> nearLimit,
        List<RouteCost> routes,
        List<Ban> bans) {

    /**
     * The rules in force.
     *
     * @param digest is the same on nodes whose rules are
     * @param error why the file as it is now is not in force, or empty
     */
    public record Source(String file, String digest, long loaded, long reloads, long failedReloads, String error) {}

    /**
     * A rule, or a limiter under the name {@code limiter/NAME}.
     *
     * @param matched all that it applied to, including those that something else refused
     * @param delayed those that it kept waiting, whatever came of them
     * @param recentRefused refused or, for a shadow rule, shadow-refused
     * @param recentKeys an estimate of how many different keys those were
     * @param inFlight requests that hold one of its concurrency permits
     * @param cap its concurrency cap on this node, or 0 if it has none
     */
    public record Rule(
            String name,
            boolean shadow,
            List<String> routes,
            long matched,
            long admitted,
            long refused,
            long delayed,
            long shadowRefused,
            long banned,
            long recentMatched,
            long recentRefused,
            long recentKeys,
            long cacheHits,
            long cacheMisses,
            long cacheBypasses,
            int inFlight,
            int queued,
            int cap) {}

    /**
     * How long decisions took, leaving out those that waited on purpose or for a body.
     *
     * @param buckets in rising order, each with the count of all up to its bound
     */
    public record Latency(
            long count, double sumSeconds, List<Bucket> buckets, double recentP50Seconds, double recentP99Seconds) {}

    public record Bucket(double seconds, long count) {}

    /**
     * The store, as this node sees it.
     *
     * @param kind {@code memory}, {@code redis} or {@code hazelcast}
     * @param cause why it is down, or empty
     * @param calls round trips that carried decisions
     * @param fallbacks decisions that {@code on-failure} made in its place
     * @param bytes the heap that counters take on this node
     */
    public record Store(
            String kind,
            boolean up,
            String cause,
            int nodes,
            long calls,
            long errors,
            long fallbacks,
            long evictions,
            long bytes) {}

    /** One of the keys that were refused most of late. {@code address} is its latest, or empty. */
    public record Offender(String rule, String key, String address, long refused) {}

    /** A key that was admitted within the last minute with at most a fifth of its limit left. */
    public record NearLimit(String rule, String key, long remaining, long limit) {}

    /**
     * One of the routes that took the most server time of late.
     *
     * @param route a method and a path, with {@code *} for segments that look like ids
     * @param rules those that apply to it by name, and so not those for every request
     */
    public record RouteCost(String route, long requests, double seconds, List<String> rules) {}

    public record Ban(String rule, String key, String address, long secondsLeft) {}
}
