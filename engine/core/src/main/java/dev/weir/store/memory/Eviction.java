package dev.weir.store.memory;

import dev.weir.algorithm.Meter;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Chooses which live keys to forget: the least used first, and those that are being refused last. */
final class Eviction {
    private Eviction() {}

    /** Returns {@code slots}, which the caller has locked, without at least the {@code count} that matter least. */
    static int[] survivors(Segment segment, int[] slots, int count, Meter meter, long now) {
        if (count == 0) {
            return slots;
        }
        long[] ranks = Arrays.stream(slots)
                .mapToLong(slot -> rank(segment, slot, meter, now))
                .toArray();
        long highestDropped = Arrays.stream(ranks).sorted().toArray()[count - 1];
        return IntStream.range(0, slots.length)
                .filter(i -> ranks[i] > highestDropped)
                .map(i -> slots[i])
                .toArray();
    }

    /** Orders by refusal, then use, then time left, then chance: ties dropped by position would bunch the rest. */
    private static long rank(Segment segment, int slot, Meter meter, long now) {
        long[] state = segment.state(slot);
        int at = segment.offset(slot);
        return (segment.isRefused(slot) ? 1L << 62 : 0)
                | (magnitude(meter.used(state, at, now), 20) << 42)
                | (magnitude(meter.expiry(state, at) - now, 26) << 16)
                | ThreadLocalRandom.current().nextInt(1 << 16);
    }

    /** Squeezes a number into a few bits that keep its order, as a float's leading bits do. */
    private static long magnitude(long value, int bits) {
        return (long) Float.floatToRawIntBits((float) value) >>> (31 - bits);
    }
}
