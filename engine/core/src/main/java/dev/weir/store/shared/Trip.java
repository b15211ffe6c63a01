package dev.weir.store.shared;

import dev.weir.algorithm.Quota;
import dev.weir.store.Claim;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The riders of one call, as its batch. Those who repeat a charge that has just left plenty of room are folded into one
 * charge of their whole cost, so that a hot key costs the store one step. If that is refused after all, it has charged
 * nothing, and they must go again singly.
 */
final class Trip {
    /** A fold takes at most one in so many of the permits that were left, since other nodes draw on them too. */
    private static final int CAUTION = 4;

    private final List<Operation> batch;
    private final List<Rider> single = new ArrayList<>();
    private final List<Rider> folded = new ArrayList<>();
    private @Nullable Operation fold;

    /** Takes what the lane's last trip gave as its {@link #model}. */
    Trip(List<Rider> riders, @Nullable Operation model) {
        batch = new ArrayList<>(riders.size());
        long room = model == null ? 0 : room(model) / CAUTION;
        for (Rider rider : riders) {
            Operation operation = rider.operation();
            if (model != null && folded.size() < room && sharesKey(operation, model)) {
                if (isAlike(operation, model)) {
                    folded.add(rider);
                    continue;
                }
                // Nobody may overtake this one.
                room = 0;
            }
            single.add(rider);
        }
        if (folded.size() == 1) {
            single.add(0, folded.remove(0));
        } else if (!folded.isEmpty()) {
            fold = times(folded.size(), folded.get(0).operation());
            batch.add(fold);
        }
        single.forEach(rider -> batch.add(rider.operation()));
    }

    List<Operation> batch() {
        return batch;
    }

    boolean isFolded() {
        return fold != null;
    }

    /** After a reply, the riders who have to go again. */
    List<Rider> turnedBack() {
        return fold == null || fits(fold) ? List.of() : folded;
    }

    /** After a reply, the charge that is likeliest to be repeated, with its key's latest readings. */
    @Nullable
    Operation model() {
        int last = batch.size() - 1;
        while (fold != null && !sharesKey(batch.get(last), fold)) {
            last--;
        }
        Operation latest = batch.get(last);
        if (latest.kind() != Operation.Kind.CHARGE
                || !fits(latest)
                || !turnedBack().isEmpty()) {
            return null;
        }
        return fold != null && last == 0 ? share(folded.size() - 1, fold) : latest;
    }

    /** Answers all but those who were turned back. */
    void finish() {
        if (fold != null && fits(fold)) {
            for (int i = 0; i < folded.size(); i++) {
                share(i, fold);
                folded.get(i).finish(null);
            }
        }
        single.forEach(rider -> rider.finish(null));
    }

    /** Gives a folded rider its readings, with the permits that would have been left had it gone in its turn. */
    private Operation share(int index, Operation whole) {
        Operation own = folded.get(index).operation();
        for (int i = 0; i < own.items().size(); i++) {
            Item item = own.items().get(i);
            Item all = whole.items().get(i);
            long later = item.role() == Claim.Role.CHECK ? 0 : (folded.size() - 1 - index) * item.cost();
            item.set(0, 0, all.remaining() + later, all.resetIn(), all.stamp());
        }
        return own;
    }

    /** How many more such charges its readings leave room for, or 0 if they don't simply add up. */
    private static long room(Operation charge) {
        long room = Lanes.MAX_WAITING;
        for (Item item : charge.items()) {
            Quota quota = item.meter().quota();
            if (quota.queues() || item.role() == Claim.Role.FORCE) {
                return 0;
            }
            if (item.role() != Claim.Role.CHECK) {
                room = Math.min(room, quota.algorithm().isRate() ? item.remaining() / item.cost() : 0);
            }
        }
        return room;
    }

    private static Operation times(int count, Operation charge) {
        List<Item> items = new ArrayList<>(charge.items().size());
        for (Item item : charge.items()) {
            long cost = item.role() == Claim.Role.CHECK ? item.cost() : count * item.cost();
            items.add(new Item(item.claim().again(cost, item.role()), item.key()));
        }
        return new Operation(charge.kind(), items, 0, charge.hold());
    }

    private static boolean fits(Operation charge) {
        return Part.fits(charge.items(), charge.patience());
    }

    private static boolean sharesKey(Operation operation, Operation model) {
        for (Item item : operation.items()) {
            for (Item other : model.items()) {
                if (item.key().equals(other.key())) {
                    return true;
                }
            }
        }
        return false;
    }

    @SuppressWarnings("ReferenceEquality") // each tier has its meter
    private static boolean isAlike(Operation operation, Operation model) {
        List<Item> items = operation.items();
        boolean alike = operation.kind() == model.kind()
                && operation.hold() == model.hold()
                && items.size() == model.items().size();
        for (int i = 0; alike && i < items.size(); i++) {
            Item item = items.get(i);
            Item other = model.items().get(i);
            alike = item.counter() == other.counter()
                    && item.meter() == other.meter()
                    && item.role() == other.role()
                    && item.cost() == other.cost()
                    && item.key().equals(other.key());
        }
        return alike;
    }
}
