package dev.weir.jmh.contender;

/** The environment variables that name a user's own stores, in place of those that the benchmarks start. */
public final class OwnStores {
    /** The URL of one Redis server. */
    public static final String REDIS = "WEIR_BENCH_REDIS";

    /** Members as {@code host:port}, with commas between them. */
    public static final String HAZELCAST = "WEIR_BENCH_HAZELCAST";

    /** The name of their cluster, if it isn't {@code dev}. */
    public static final String HAZELCAST_CLUSTER = "WEIR_BENCH_HAZELCAST_CLUSTER";

    private OwnStores() {}
}
