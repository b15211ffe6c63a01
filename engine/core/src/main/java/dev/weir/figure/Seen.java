package dev.weir.figure;

import dev.weir.address.Address;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.log.Incident;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key under a rule, as the lists remember it. The key itself is kept because the memory store can't find it by its
 * text. It never leaves the node.
 *
 * @param key in its {@link Key.Kind#WRITTEN} form, if it is too long to keep
 */
public record Seen(String rule, String text, Key key, String address) {
    private static final int LONGEST_KEPT = 2048;

    static Seen of(Incident incident, KeyText keyText) {
        return of(incident.rule(), Objects.requireNonNull(incident.key()), incident.address(), keyText);
    }

    static Seen of(String rule, Key key, @Nullable Address address, KeyText keyText) {
        String text = keyText.of(key);
        Key kept = length(key) <= LONGEST_KEPT ? key : new Key(Key.Kind.WRITTEN, text);
        return new Seen(rule, text, kept, Objects.toString(address, ""));
    }

    private static int length(@Nullable Key key) {
        return key == null ? 0 : key.value().length() + length(key.next());
    }

    String name() {
        return rule + ' ' + text;
    }
}
