package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Reading;
import dev.weir.hazelcast.member.Page.State;
import dev.weir.hazelcast.member.Step.Action;
import dev.weir.hazelcast.member.Step.Part;
import dev.weir.hazelcast.member.Step.Role;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The value of an entry: the states of all the keys in one shard, changed in place. A call and its backup cost
 * Hazelcast far more than a decision does, and only keys in one entry can share them. It needs no lock: Hazelcast
 * copies it to another member either on its partition's thread, or while the partition is closed to calls.
 */
final class Ledger implements DataSerializable {
    private static final long[] UNUSED = new long[Meter.WORDS];

    private static final int CALLS_BETWEEN_SWEEPS = 16;

    private final Map<String, Page> pages = new LinkedHashMap<>();
    private final Receipts receipts = new Receipts();
    private long revision;
    private long neededUntil;

    boolean hasApplied(Call call) {
        return receipts.cover(call);
    }

    /** How many calls have changed it. */
    long revision() {
        return revision;
    }

    /** Runs the steps in order. The result depends on nothing but this ledger and the arguments. */
    long[] apply(Call call, long now, long clusterTime) {
        Answer answer = Answer.to(call);
        boolean changed = false;
        for (Step step : call.steps()) {
            changed |= switch (step.action()) {
                case CHARGE, PEEK -> decide(step, now, answer);
                case REFUND, RESET -> undo(step, now, answer);
            };
        }
        if (changed) {
            receipts.add(call, clusterTime);
            if (revision++ % CALLS_BETWEEN_SWEEPS == 0) {
                answer.evicted(makeRoom(call.maxKeys(), now));
            }
        }
        return answer.words();
    }

    private int makeRoom(int maxKeys, long now) {
        pages.values().forEach(page -> page.dropExpired(now));
        int evicted = 0;
        while (pages.values().stream().mapToLong(Page::weight).sum() > maxKeys) {
            evicted += Eviction.victim(pages, maxKeys).evict(now);
        }
        pages.values().removeIf(page -> page.weight() == 0);
        return evicted;
    }

    private boolean decide(Step step, long now, Answer answer) {
        List<Part> parts = step.parts();
        Reading[] readings = new Reading[parts.size()];
        boolean[] unsettled = new boolean[parts.size()];
        boolean charge = step.action() == Action.CHARGE;
        for (int i = 0; i < readings.length; i++) {
            Part part = parts.get(i);
            State state = find(part);
            readings[i] = new Reading();
            part.limit().meter().read(state == null ? UNUSED : state.words, 0, now, part.cost(), readings[i]);
            unsettled[i] = state != null && now < state.unsettledUntil;
            charge &= part.role() == Role.FORCE || readings[i].fits(step.patience());
        }
        boolean changed = false;
        for (int i = 0; i < readings.length; i++) {
            Part part = parts.get(i);
            if (charge && part.role() != Role.CHECK) {
                changed = true;
                Page page = pages.computeIfAbsent(part.limit().counter(), counter -> new Page());
                neededUntil = Math.max(neededUntil, page.charge(part, step.hold(), now, readings[i]));
            }
            answer.add(readings[i], unsettled[i]);
        }
        return changed;
    }

    private boolean undo(Step step, long now, Answer answer) {
        boolean changed = false;
        for (Part part : step.parts()) {
            Page page = pages.get(part.limit().counter());
            State state = find(part);
            if (page != null && step.action() == Action.RESET) {
                page.remove(part.key());
            } else if (state != null) {
                part.limit().meter().refund(state.words, 0, part.cost(), part.stamp());
                state.review(part.limit().meter(), now);
            }
            changed |= state != null;
        }
        answer.skip(step);
        return changed;
    }

    private @Nullable State find(Part part) {
        Page page = pages.get(part.limit().counter());
        return page == null ? null : page.get(part.key());
    }

    /** The entry's TTL. Hazelcast drops the fractions of both it and the time of writing, hence two seconds more. */
    long secondsToLive(long now, long clusterTime) {
        long millis = Math.max(receipts.until() - clusterTime, (neededUntil - now) / 1000);
        return millis / 1000 + 2;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        Format.writeVersion(out);
        out.writeLong(revision);
        out.writeLong(neededUntil);
        receipts.write(out);
        out.writeInt(pages.size());
        for (Map.Entry<String, Page> page : pages.entrySet()) {
            out.writeString(page.getKey());
            page.getValue().write(out);
        }
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        Format.readVersion(in);
        revision = in.readLong();
        neededUntil = in.readLong();
        receipts.read(in);
        for (int count = in.readInt(); count > 0; count--) {
            pages.computeIfAbsent(Format.readText(in), counter -> new Page()).read(in);
        }
    }
}
