package dev.weir.figure;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;

/**
 * An exact count for a path on which a {@link LongAdder}'s atomic step would be a fifth of the work. The first thread to
 * reach a cell owns it for good, and so needs no such step. The others share an adder.
 */
public final class HotCount {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int CELLS = 8;

    /** A cache line for each cell: its owner's id, then its count. The first and last lines are only padding. */
    private static final int STRIDE = 8;

    private final long[] words = new long[(CELLS + 2) * STRIDE];
    private final LongAdder rest = new LongAdder();

    HotCount() {}

    /** Returns a number that differs from call to call, for {@link Sampler#pick(long)}. */
    @SuppressWarnings("deprecation") // threadId() needs Java 19
    public long increment() {
        long thread = Thread.currentThread().getId();
        int cell = (1 + ((int) thread & (CELLS - 1))) * STRIDE;
        long[] cells = words;
        return cells[cell] == thread ? ++cells[cell + 1] : incrementUnowned(cell, thread);
    }

    private long incrementUnowned(int cell, long thread) {
        if (words[cell] == 0) {
            WORD.compareAndSet(words, cell, 0L, thread);
        }
        rest.increment();
        return ThreadLocalRandom.current().nextLong();
    }

    public long sum() {
        long sum = rest.sum();
        for (int cell = 0; cell < words.length; cell += STRIDE) {
            sum += (long) WORD.getVolatile(words, cell + 1);
        }
        return sum;
    }
}
