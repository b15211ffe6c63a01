package dev.weir.rule;

/** Once a key has made {@code after} attempts, each further one waits: {@code first}, then twice as long each time. */
public record Delay(long after, long firstMicros, long maxMicros) {

    public long micros(long earlierAttempts) {
        if (earlierAttempts < after) {
            return 0;
        }
        return (long) Math.min(firstMicros * Math.pow(2, (double) (earlierAttempts - after)), (double) maxMicros);
    }
}
