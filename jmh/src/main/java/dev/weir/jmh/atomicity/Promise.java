package dev.weir.jmh.atomicity;

/** What an algorithm promises for a limit of N per window. */
enum Promise {
    SLIDING_WINDOW,
    SLIDING_LOG,
    FIXED_WINDOW,
    BUCKET;

    static Promise of(String limiter) {
        return switch (limiter) {
            case "weir-sliding-window" -> SLIDING_WINDOW;
            case "weir-sliding-log", "rratelimiter" -> SLIDING_LOG;
            case "weir-fixed-window", "tomcat-fast", "tomcat-exact" -> FIXED_WINDOW;
            case "weir-token-bucket", "weir-leaky-bucket" -> BUCKET;
            default -> {
                if (!limiter.startsWith("bucket4j")) {
                    throw new IllegalArgumentException(limiter + " promises nothing about a span of time");
                }
                yield BUCKET;
            }
        };
    }

    /** The most that may be admitted from one moment to another {@code span} later, both included. */
    long allows(long span, long permits, long window) {
        return switch (this) {
            case SLIDING_WINDOW, SLIDING_LOG -> permits * (span / window + 1);
            case FIXED_WINDOW -> permits * ((span + window - 1) / window + 1);
            case BUCKET -> permits + permits * span / window;
        };
    }

    /** Of the permits that were taken {@code age} ago or since, the most that may still be in use. */
    double inUse(long taken, long age, long permits, long window) {
        return switch (this) {
            case SLIDING_WINDOW -> age < window + window / 20 ? taken : 0;
            case SLIDING_LOG, FIXED_WINDOW -> age < window ? taken : 0;
            case BUCKET -> taken - (double) permits * age / window;
        };
    }
}
