package dev.weir.jmh.server;

import dev.weir.jmh.contender.Buckets;
import dev.weir.jmh.contender.Limit;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Function;

/** What Weir does for {@link Feature#BUCKET}: a bucket for each address, in bounded memory, and three headers. */
final class Bucket4jFilter implements Filter {
    private static final long PERMITS = 1_000_000_000;
    private static final String LIMIT = Long.toString(PERMITS);

    private final Function<String, Bucket> buckets = Buckets.inCaffeine(new Limit(PERMITS, Duration.ofMinutes(1)));

    @Override
    public void doFilter(ServletRequest request, ServletResponse answer, FilterChain chain)
            throws IOException, ServletException {
        ConsumptionProbe probe = buckets.apply(request.getRemoteAddr()).tryConsumeAndReturnRemaining(1);
        HttpServletResponse response = (HttpServletResponse) answer;
        response.setHeader("X-RateLimit-Limit", LIMIT);
        response.setHeader(Serve.QUOTA_HEADER, Long.toString(probe.getRemainingTokens()));
        response.setHeader("X-RateLimit-Reset", Long.toString(probe.getNanosToWaitForReset() / 1_000_000_000 + 1));
        if (probe.isConsumed()) {
            chain.doFilter(request, response);
        } else {
            response.setStatus(429);
        }
    }
}
