package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One counter's states in a ledger, by key, in the order of their last charges. */
final class Page {
    /** A state counts as one more key for each so many words, so that long logs are bounded too. */
    private static final int WORDS_PER_KEY = 32;

    private final Map<String, State> states = new LinkedHashMap<>();
    private long weight;

    @Nullable
    State get(String key) {
        return states.get(key);
    }

    /** How many keys it counts as. */
    long weight() {
        return weight;
    }

    /** Returns the time until which the state is now needed. */
    long charge(Step.Part part, long hold, long now, Reading reading) {
        State state = Objects.requireNonNullElseGet(remove(part.key()), State::new);
        Meter meter = part.limit().meter();
        state.words = meter.charge(state.words, 0, now, part.cost(), reading);
        state.review(meter, now);
        if (hold > 0) {
            state.unsettledUntil = Math.max(state.unsettledUntil, now + hold);
        }
        put(part.key(), state);
        return state.neededUntil();
    }

    @Nullable
    State remove(String key) {
        State state = states.remove(key);
        weight -= state == null ? 0 : state.weight();
        return state;
    }

    private void put(String key, State state) {
        states.put(key, state);
        weight += state.weight();
    }

    /** States expire in about the order of their charges, so this looks no further than the first that hasn't. */
    void dropExpired(long now) {
        for (Iterator<State> oldest = states.values().iterator(); oldest.hasNext(); ) {
            State state = oldest.next();
            if (state.neededUntil() > now) {
                return;
            }
            weight -= state.weight();
            oldest.remove();
        }
    }

    /** Drops an eighth: the expired, then the least used, the oldest first. Returns how many were still in use. */
    int evict(long now) {
        List<Map.Entry<String, State>> order = new ArrayList<>(states.entrySet());
        order.sort(
                Comparator.comparingLong(entry -> entry.getValue().neededUntil() > now ? entry.getValue().used : -1));
        int live = 0;
        for (Map.Entry<String, State> entry : order.subList(0, (order.size() + 7) / 8)) {
            live += entry.getValue().neededUntil() > now ? 1 : 0;
            remove(entry.getKey());
        }
        return live;
    }

    void write(ObjectDataOutput out) throws IOException {
        out.writeInt(states.size());
        for (Map.Entry<String, State> entry : states.entrySet()) {
            State state = entry.getValue();
            out.writeString(entry.getKey());
            out.writeLong(state.expiry);
            out.writeLong(state.unsettledUntil);
            out.writeLong(state.used);
            out.writeLongArray(state.words);
        }
    }

    void read(ObjectDataInput in) throws IOException {
        for (int count = in.readInt(); count > 0; count--) {
            String key = Format.readText(in);
            State state = new State();
            state.expiry = in.readLong();
            state.unsettledUntil = in.readLong();
            state.used = in.readLong();
            state.words = Objects.requireNonNull(in.readLongArray());
            put(key, state);
        }
    }

    static final class State {
        long[] words = new long[Meter.WORDS];
        long unsettledUntil;
        private long expiry;

        /** As of the last change, since eviction has no meter to ask. */
        private long used;

        void review(Meter meter, long now) {
            expiry = meter.expiry(words, 0);
            used = meter.used(words, 0, now);
        }

        private long neededUntil() {
            return Math.max(expiry, unsettledUntil);
        }

        private int weight() {
            return 1 + words.length / WORDS_PER_KEY;
        }
    }
}
