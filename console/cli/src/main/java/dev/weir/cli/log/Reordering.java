package dev.weir.cli.log;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Holds lines back, and gives out the earliest. Those of the same time keep their order. */
final class Reordering {
    /** What a line may take on average, so that very long ones can't fill the memory. */
    private static final int CHARS_PER_LINE = 500;

    private final int capacity;

    /** Most lines come in order, and need no heap. */
    private final Deque<Entry> inOrder = new ArrayDeque<>();

    private final Queue<Straggler> stragglers = new PriorityQueue<>(
            Comparator.comparingLong((Straggler late) -> late.entry.start()).thenComparingLong(Straggler::number));
    private long latest;
    private long chars;
    private long outOfOrder;

    private record Straggler(Entry entry, long number) {}

    Reordering(int capacity) {
        this.capacity = capacity;
    }

    boolean isFull() {
        return inOrder.size() + stragglers.size() > capacity || chars > (long) capacity * CHARS_PER_LINE;
    }

    void add(Entry entry) {
        chars += entry.length();
        if (entry.start() >= latest) {
            latest = entry.start();
            inOrder.add(entry);
        } else {
            stragglers.add(new Straggler(entry, outOfOrder++));
        }
    }

    @Nullable
    Entry poll() {
        Entry first = inOrder.peek();
        Straggler late = stragglers.peek();
        boolean lateFirst = late != null && (first == null || late.entry.start() < first.start());
        Entry entry = lateFirst ? stragglers.remove().entry : inOrder.poll();
        chars -= entry == null ? 0 : entry.length();
        return entry;
    }

    /** How many lines came after a later one. */
    long outOfOrder() {
        return outOfOrder;
    }
}
