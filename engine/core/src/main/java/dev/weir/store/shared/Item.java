package dev.weir.store.shared;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Reading;
import dev.weir.store.Claim;
import dev.weir.store.Counter;

/** A claim as a backend sees it. It has a reading of its own, since a reply may come after the caller has moved on. */
public final class Item extends Reading {
    private final Claim claim;
    private final String key;
    private boolean unsettled;

    public Item(Claim claim, String key) {
        this.claim = claim;
        this.key = key;
    }

    public Counter counter() {
        return claim.counter();
    }

    public Meter meter() {
        return claim.meter();
    }

    /** The key as {@link dev.weir.key.KeyText} writes it. */
    public String key() {
        return key;
    }

    public long cost() {
        return claim.cost();
    }

    /** A {@link Claim.Role#CHECK} is read but never charged, and is in no refund. */
    public Claim.Role role() {
        return claim.role();
    }

    @Override
    public boolean fits(long patience) {
        return role() == Claim.Role.FORCE || super.fits(patience);
    }

    /** Whether the state, when it was read, was marked by the {@link Operation#hold} of an earlier charge. */
    public boolean unsettled() {
        return unsettled;
    }

    public void unsettled(boolean unsettled) {
        this.unsettled = unsettled;
    }

    Claim claim() {
        return claim;
    }
}
