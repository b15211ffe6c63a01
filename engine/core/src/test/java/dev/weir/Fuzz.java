package dev.weir;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Seeded input for property tests. {@code -Dfuzz.times=100 -Dfuzz.seed=7} searches longer, and elsewhere. */
public final class Fuzz {
    private static final int TIMES = Integer.getInteger("fuzz.times", 1);
    private static final List<String> ODD = List.of(
            "\0", "\t", "\n", "\r", " ", "\u0085", "\u00a0", "\u2028", "\ufeff", "\ud83d", "\ude00", "😀", "İ", "ß",
            "٣");

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    /** Checks so many inputs, and names the one that fails. */
    public <T> void check(int rounds, Supplier<T> inputs, Consumer<T> property) {
        for (long round = 0; round < (long) rounds * TIMES; round++) {
            T input = inputs.get();
            try {
                property.accept(input);
            } catch (RuntimeException | AssertionError | StackOverflowError e) {
                throw new AssertionError("fails for: " + input, e);
            }
        }
    }

    public Random random() {
        return random;
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    public String oneOf(String... choices) {
        return oneOf(List.of(choices));
    }

    /** Up to {@code most} pieces in a row. */
    public String text(int most, List<String> pieces) {
        StringBuilder text = new StringBuilder();
        for (int i = below(most + 1); i > 0; i--) {
            text.append(oneOf(pieces));
        }
        return text.toString();
    }

    /** The text after one to three cuts, repeats or insertions. */
    public String damage(String text, List<String> pieces) {
        StringBuilder damaged = new StringBuilder(text);
        for (int i = below(3); i >= 0; i--) {
            int from = below(damaged.length() + 1);
            int to = Math.min(damaged.length(), from + below(8));
            switch (below(6)) {
                case 0 -> damaged.delete(from, to);
                case 1 -> damaged.insert(below(damaged.length() + 1), damaged.substring(from, to));
                case 2 -> damaged.insert(from, oneOf(ODD));
                case 3 -> damaged.replace(from, to, oneOf(pieces));
                default -> damaged.insert(from, oneOf(pieces));
            }
        }
        return damaged.toString();
    }
}
