package dev.weir.jmh.contender;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.proxy.RemoteBucketBuilder;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.local.LocalBucketBuilder;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.Function;

/** Bucket4j, with a greedy bandwidth for each window, shared by all keys. */
public final class Buckets {
    /** Above any number of keys that a benchmark uses, so that the cache never evicts. */
    private static final long MOST_KEYS = 20_000_000;

    private Buckets() {}

    /** Each key's bucket from a cache that is bounded and expires them, as Weir's store does. */
    public static Function<String, Bucket> inCaffeine(Limit limit) {
        Cache<String, Bucket> buckets = Caffeine.newBuilder()
                .maximumSize(MOST_KEYS)
                // Caffeine may miss the accesses of up to a second, and a bucket that expires early overshoots.
                .expireAfterAccess(Collections.max(limit.windows()).plusSeconds(2))
                .build();
        Function<String, Bucket> newBucket = local(limit);
        return key -> buckets.get(key, newBucket);
    }

    static Contender inMap(Limit limit) {
        return kept(local(limit));
    }

    /** Batching works within one proxy, so each key keeps its own. */
    static Contender inStore(ProxyManager<String> store, String prefix, String name, Limit limit) {
        BucketConfiguration configuration = configuration(limit);
        RemoteBucketBuilder<String> builder = name.endsWith("-batching")
                ? store.builder().withOptimization(Optimizations.batching())
                : store.builder();
        return kept(key -> builder.build(prefix + key, () -> configuration));
    }

    private static Contender kept(Function<String, Bucket> newBucket) {
        Function<String, Bucket> buckets = PerKey.of(newBucket);
        return key -> buckets.apply(key).tryConsume(1);
    }

    private static Function<String, Bucket> local(Limit limit) {
        LocalBucketBuilder builder = Bucket.builder();
        Arrays.stream(configuration(limit).getBandwidths()).forEach(builder::addLimit);
        return key -> builder.build();
    }

    private static BucketConfiguration configuration(Limit limit) {
        return new BucketConfiguration(limit.windows().stream()
                .map(window -> Bandwidth.builder()
                        .capacity(limit.permits())
                        .refillGreedy(limit.permits(), window)
                        .build())
                .toList());
    }
}
