package dev.weir.jmh.contender;

/** A limiter under test, through the interface that its users call. */
@FunctionalInterface
public interface Contender {

    boolean admits(String key);

    /** Decides, and fails the benchmark unless the decision is the one that it claims to measure. */
    default void expect(boolean admitted, String key) {
        if (admits(key) != admitted) {
            throw new IllegalStateException(
                    "the key " + key + " should have been " + (admitted ? "admitted" : "refused"));
        }
    }
}
