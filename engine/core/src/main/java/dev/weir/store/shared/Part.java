package dev.weir.store.shared;

import dev.weir.key.Key;
import dev.weir.store.Claim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The claims of one call that lie on one shard. */
record Part(Object shard, List<Item> items) {

    /** Puts the address first, so that a client over its own limit never holds permits that others share. */
    @SuppressWarnings("ReferenceEquality") // a rule's windows share one key object
    static List<Part> split(Claim[] claims, Backend backend, KeyTexts texts) {
        List<Part> parts = new ArrayList<>(1);
        String text = "";
        for (int i = 0; i < claims.length; i++) {
            Claim claim = claims[i];
            if (i == 0 || claim.key() != claims[i - 1].key()) {
                text = texts.of(claim.key());
            }
            on(backend.shard(claim.counter(), text), parts).items.add(new Item(claim, text));
        }
        if (parts.size() > 1) {
            parts.sort(Comparator.comparingInt(Part::rank));
        }
        return parts;
    }

    private static Part on(Object shard, List<Part> parts) {
        for (Part part : parts) {
            if (part.shard.equals(shard)) {
                return part;
            }
        }
        Part part = new Part(shard, new ArrayList<>(1));
        parts.add(part);
        return part;
    }

    private int rank() {
        int rank = 2;
        for (Item item : items) {
            for (Key key = item.claim().key(); key != null; key = key.next()) {
                if (key.kind().equals(Key.Kind.IP)) {
                    rank = Math.min(rank, item.claim().key().next() == null ? 0 : 1);
                }
            }
        }
        return rank;
    }

    boolean fits(long patience) {
        return fits(items, patience);
    }

    static boolean fits(List<Item> items, long patience) {
        for (Item item : items) {
            if (!item.fits(patience)) {
                return false;
            }
        }
        return true;
    }

    long provisionalFor() {
        long longest = Claim.FINAL;
        for (Item item : items) {
            longest = Math.max(longest, item.claim().provisionalFor());
        }
        return longest;
    }

    Operation operation(Operation.Kind kind) {
        return new Operation(kind, items, 0, 0);
    }
}
