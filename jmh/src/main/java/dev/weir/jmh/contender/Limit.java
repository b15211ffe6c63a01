package dev.weir.jmh.contender;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** So many permits in each of these windows. A bucket holds as many as it gains in one. */
public record Limit(long permits, List<Duration> windows) {

    /** No permit comes back during a run. At 12 days, it is the longest that Tomcat's limiter can count. */
    public static final Duration AGES = Duration.ofMillis(1L << 30);

    public Limit(long permits, Duration window) {
        this(permits, List.of(window));
    }

    /** The window, for a limiter that can have only one. */
    public Duration window() {
        if (windows.size() != 1) {
            throw new IllegalArgumentException("only Weir and Bucket4j take several windows");
        }
        return windows.get(0);
    }

    /** The settings of a rule or a limiter, which lets all its permits through at once under any algorithm. */
    public String settings(String algorithm) {
        String burst =
                algorithm.equals("leaky-bucket") ? ", nodelay: true, burst: " + each(window -> "" + permits) : "";
        return "algorithm: " + algorithm + ", limit: " + each(window -> permits + "/" + window.toMillis() + "ms")
                + burst;
    }

    private String each(Function<Duration, String> value) {
        return windows.stream().map(value).collect(Collectors.joining(", ", "[", "]"));
    }
}
