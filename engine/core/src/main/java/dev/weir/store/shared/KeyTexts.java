package dev.weir.store.shared;

import dev.weir.key.Key;
import dev.weir.key.KeyHasher;
import dev.weir.key.KeyText;
import org.jspecify.annotations.Nullable;

/** {@link KeyText}, with the latest digests kept for their keys' next decisions. It holds no secret, only its hash. */
final class KeyTexts {
    private static final int SLOTS = 1024;

    private final KeyText keyText;
    private final KeyHasher hasher = new KeyHasher();

    /** Threads race on these, which at worst costs a digest. */
    private final @Nullable Known[] known = new Known[SLOTS];

    KeyTexts(KeyText keyText) {
        this.keyText = keyText;
    }

    @SuppressWarnings("ReferenceEquality") // a rule has one object for its kind
    String of(Key key) {
        if (!key.kind().secret() || key.next() != null) {
            return keyText.of(key);
        }
        long hash = hasher.hash(key);
        int slot = (int) hash & (SLOTS - 1);
        Known entry = known[slot];
        if (entry == null || entry.hash != hash || entry.kind != key.kind()) {
            entry = new Known(hash, key.kind(), keyText.of(key));
            known[slot] = entry;
        }
        return entry.text;
    }

    private record Known(long hash, Key.Kind kind, String text) {}
}
