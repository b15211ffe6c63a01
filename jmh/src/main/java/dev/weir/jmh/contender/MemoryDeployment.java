package dev.weir.jmh.contender;

import com.google.common.util.concurrent.RateLimiter;
import dev.weir.Weir;
import io.github.bucket4j.Bucket;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletContext;
import java.lang.reflect.Proxy;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.catalina.util.ExactRateLimiter;
import org.apache.catalina.util.FastRateLimiter;
import org.apache.catalina.util.RateLimiterBase;
import org.jspecify.annotations.Nullable;

/** One node that counts in its own heap. */
final class MemoryDeployment extends Deployment {
    private final long megabytes;

    MemoryDeployment(long megabytes) {
        this.megabytes = megabytes;
    }

    @Override
    String connect(int node, Weir.Builder builder) {
        return "{memory: {max-size: " + megabytes + "MB}}";
    }

    @Override
    public int nodes(int wanted) {
        return 1;
    }

    @Override
    public OptionalLong commands() {
        return OptionalLong.empty();
    }

    @Override
    Contender peer(int node, String name, Limit limit) {
        return switch (name) {
            case "bucket4j-caffeine" -> caffeine(limit);
            case "bucket4j-map" -> Buckets.inMap(limit);
            case "guava" -> guava(limit);
            case "tomcat-fast" -> tomcat(new FastRateLimiter(), limit);
            case "tomcat-exact" -> tomcat(new ExactRateLimiter(), limit);
            case CONTROL -> control(limit.permits());
            default -> throw unknown(name, "bucket4j-caffeine, bucket4j-map, guava, tomcat-fast, tomcat-exact");
        };
    }

    private static Contender caffeine(Limit limit) {
        Function<String, Bucket> buckets = Buckets.inCaffeine(limit);
        return key -> buckets.apply(key).tryConsume(1);
    }

    private static Contender guava(Limit limit) {
        double perSecond = limit.permits() * 1000.0 / limit.window().toMillis();
        Function<String, RateLimiter> limiters = PerKey.of(key -> RateLimiter.create(perSecond));
        return key -> limiters.apply(key).tryAcquire();
    }

    /** Decides as Tomcat's RateLimitFilter does. It takes whole seconds, so it is given the same rate for those. */
    private Contender tomcat(RateLimiterBase limiter, Limit limit) {
        long seconds = limit.window().toSeconds();
        if (seconds == 0) {
            throw new IllegalArgumentException("Tomcat's limiters need a window of a second or more");
        }
        limiter.setDuration((int) seconds);
        limiter.setRequests((int)
                Math.round(limit.permits() * seconds * 1000.0 / limit.window().toMillis()));
        // It only asks the context for an executor, and makes its own if there is none.
        limiter.setFilterConfig(answering(FilterConfig.class, answering(ServletContext.class, null)));
        resources.onClose(limiter::destroy);
        return key -> limiter.increment(key) <= limiter.getRequests();
    }

    private static <T> T answering(Class<T> type, @Nullable Object answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> answer));
    }

    /** Each step is atomic, but the two together are not. */
    private static Contender control(long permits) {
        Function<String, AtomicLong> counts = PerKey.of(key -> new AtomicLong());
        return key -> counts.apply(key).get() < permits && counts.apply(key).incrementAndGet() > 0;
    }
}
