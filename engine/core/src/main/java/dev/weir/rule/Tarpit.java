package dev.weir.rule;

import java.util.concurrent.ThreadLocalRandom;

/** How long a refusal is held before it is sent. */
public record Tarpit(long leastMicros, long mostMicros) {

    public long randomMicros() {
        return ThreadLocalRandom.current().nextLong(leastMicros, mostMicros + 1);
    }
}
