package dev.weir.cli.replay;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Arrays by the 64-bit hash of their key. A HashMap of keys takes five more cache misses for each. */
final class States {
    private static final long[] NONE = {};
    private static final int LINE_WORDS = 8;
    private static final int FETCHED_WORDS = 64;

    private long[] hashes = new long[0];
    private long[][] states = new long[0][];
    private int size;

    /** Keeps the compiler from dropping the reads of {@link #fetch}. */
    long fetched;

    States() {
        rebuild(8, state -> true);
    }

    /** The hash's place, which is good until the next call. */
    int find(long hash) {
        if (2 * size > hashes.length) {
            rebuild(2 * hashes.length, state -> true);
        }
        int mask = hashes.length - 1;
        int place = (int) hash & mask;
        while (hashes[place] != hash && states[place].length > 0) {
            place = (place + 1) & mask;
        }
        return place;
    }

    /** Brings states into the processor's cache. These reads don't depend on one another, so their misses overlap. */
    void fetch(long[] wanted, int count) {
        int mask = hashes.length - 1;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int place = (int) wanted[i] & mask;
            sum += hashes[place] + states[place].length + states[(place + 1) & mask].length;
        }
        for (int i = 0; i < count; i++) {
            long[] state = states[(int) wanted[i] & mask];
            for (int at = 0; at < Math.min(state.length, FETCHED_WORDS); at += LINE_WORDS) {
                sum += state[at];
            }
        }
        fetched = sum;
    }

    /** Empty for a new key. */
    long[] at(int place) {
        return states[place];
    }

    void put(int place, long hash, long[] state) {
        // Storing the same array again would still cost the collector's barrier.
        if (states[place] != state) {
            size += states[place].length == 0 ? 1 : 0;
            hashes[place] = hash;
            states[place] = state;
        }
    }

    int size() {
        return size;
    }

    Stream<long[]> all() {
        return Arrays.stream(states).filter(state -> state.length > 0);
    }

    void keep(Predicate<long[]> which) {
        rebuild(hashes.length, which);
    }

    private void rebuild(int capacity, Predicate<long[]> which) {
        long[] oldHashes = hashes;
        long[][] oldStates = states;
        hashes = new long[capacity];
        states = new long[capacity][];
        Arrays.fill(states, NONE);
        size = 0;
        for (int i = 0; i < oldStates.length; i++) {
            if (oldStates[i].length > 0 && which.test(oldStates[i])) {
                int place = find(oldHashes[i]);
                put(place, oldHashes[i], oldStates[i]);
            }
        }
    }
}
