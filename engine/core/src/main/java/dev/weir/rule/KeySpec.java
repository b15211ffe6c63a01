package dev.weir.rule;

import dev.weir.body.Rejection;
import dev.weir.key.Key;
import dev.weir.match.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule's {@code by}: alternatives, of which the first whose parts are all present gives the key. */
public record KeySpec(List<List<KeyPart>> alternatives, int ipv6Prefix) {
    /** What a request counts by when it has none of the alternatives. */
    public static final List<KeyPart> STAND_IN = List.of(KeyPart.parse("ip"));

    /**
     * Reads text such as {@code user + route | ip}.
     *
     * @throws IllegalArgumentException if a part is unknown, or an alternative could never be reached
     */
    public static KeySpec parse(String text, int ipv6Prefix) {
        List<List<KeyPart>> alternatives = Arrays.stream(text.split("\\|", -1))
                .map(parts -> Arrays.stream(parts.split("\\+", -1))
                        .map(KeyPart::parse)
                        .toList())
                .toList();
        for (List<KeyPart> parts : alternatives.subList(0, alternatives.size() - 1)) {
            if (parts.stream().allMatch(KeyPart::isAlwaysPresent)) {
                throw new IllegalArgumentException(
                        "ip, route and global are always present, so what follows them is never used; put them last");
            }
        }
        return new KeySpec(alternatives, ipv6Prefix);
    }

    /** Each of these alternatives together with each of the other's. */
    public KeySpec and(KeySpec other) {
        List<List<KeyPart>> both = alternatives.stream()
                .flatMap(mine -> other.alternatives.stream()
                        .map(theirs ->
                                Stream.concat(mine.stream(), theirs.stream()).toList()))
                .toList();
        return new KeySpec(both, ipv6Prefix);
    }

    public Stream<KeyPart> parts() {
        return alternatives.stream().flatMap(List::stream);
    }

    public boolean hasField() {
        return parts().anyMatch(part -> part.type() == KeyPart.Type.FIELD);
    }

    /** The address stands in when no alternative is present, so leaving something out never skips a limit. */
    public Key keyOf(Caller caller, Match<?> match) {
        Key key = firstPresent(caller, match, true);
        return key == null ? new Key(Key.Kind.IP, caller.countedAs(ipv6Prefix)) : key;
    }

    /** The key with its fields as they were sent and no stand-in, for where a key grants something. */
    public @Nullable Key exactKeyOf(Caller caller, Match<?> match) {
        return firstPresent(caller, match, false);
    }

    /** The key of each alternative that is present and unambiguous. */
    public List<Key> allPresent(Caller caller, Match<?> match) {
        List<Key> keys = new ArrayList<>();
        for (List<KeyPart> parts : alternatives) {
            try {
                Optional.ofNullable(together(parts, caller, match, true)).ifPresent(keys::add);
            } catch (Rejection ambiguous) {
                // It is not the one that the request counts by, or that would have been refused.
            }
        }
        return keys;
    }

    /** Whether one of this spec's keys belongs to one client, so that no stranger can get it banned. */
    public boolean isPersonal(Key key) {
        return key.has(Key.Kind.IP) || parts().anyMatch(part -> part.isPersonal() && key.has(part.kind()));
    }

    private @Nullable Key firstPresent(Caller caller, Match<?> match, boolean fold) {
        for (int i = 0; i < alternatives.size(); i++) {
            Key key = together(alternatives.get(i), caller, match, fold);
            if (key != null) {
                return key;
            }
        }
        return null;
    }

    private @Nullable Key together(List<KeyPart> parts, Caller caller, Match<?> match, boolean fold) {
        Key key = null;
        for (int i = parts.size() - 1; i >= 0; i--) {
            KeyPart part = parts.get(i);
            String value = part.valueIn(caller, match, ipv6Prefix, fold);
            if (value == null || value.isEmpty()) {
                return null;
            }
            key = new Key(part.kind(), value, key);
        }
        return key;
    }
}
