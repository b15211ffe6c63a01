package dev.weir.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.address.Address;
import dev.weir.address.Network;
import dev.weir.body.Fields;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the keys that an operator means by a plain value, or by a key as the log writes it. */
final class Spellings {
    private static final Pattern DIGEST = Pattern.compile("#[0-9a-f]{32}");
    private static final Pattern ESCAPED = Pattern.compile("(?s)(?:[^%]|%\\p{XDigit}{2})*+");

    private final Map<String, Key.Kind> kinds = new HashMap<>();
    private final Pattern nextPart;

    Spellings(Rules rules) {
        Stream.concat(
                        Stream.of(Key.Kind.IP, Key.Kind.GIVEN, Key.Kind.PREFLIGHT),
                        rules.rules().stream()
                                .flatMap(Rule::keys)
                                .flatMap(KeySpec::parts)
                                .map(KeyPart::kind))
                .forEach(kind -> kinds.put(KeyText.escape(kind.label()), kind));
        // A plain value may hold a plus, as an e-mail address does.
        nextPart = Pattern.compile(
                kinds.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|", "\\+(?=(?:", ")=)")));
    }

    /** Empty unless it starts with a kind of key and {@code =}. A digest becomes a {@link Key.Kind#WRITTEN} part. */
    Optional<Key> written(String text) {
        Key key = null;
        String[] parts = nextPart.split(text, -1);
        for (int i = parts.length - 1; i >= 0; i--) {
            String[] halves = parts[i].split("=", 2);
            Key.Kind kind = halves.length == 2 ? kinds.get(halves[0]) : null;
            if (kind == null) {
                return Optional.empty();
            }
            key = DIGEST.matcher(halves[1]).matches()
                    ? new Key(Key.Kind.WRITTEN, parts[i], key)
                    : new Key(kind, value(kind, halves[1]), key);
        }
        return Optional.ofNullable(key);
    }

    /** Logs never show a secret's value, so that is as typed, and not escaped. */
    private static String value(Key.Kind kind, String text) {
        if (kind.secret()) {
            return kind.label().startsWith("field:") ? Fields.fold(text) : text;
        }
        return ESCAPED.matcher(text).matches() ? URLDecoder.decode(text.replace("+", "%2b"), UTF_8) : text;
    }

    /** The rule's keys that can be made of these values, and that use them all. */
    static Stream<Key> keysOf(Rule rule, List<String> values) {
        Stream<Key> preflights = keysOf(rule, rule.rates().by(), KeySpec.STAND_IN, values).stream()
                .map(address -> new Key(Key.Kind.PREFLIGHT, address.value()));
        Stream<Key> calls = rule.keys()
                .flatMap(spec -> Stream.concat(spec.alternatives().stream(), Stream.of(KeySpec.STAND_IN))
                        .flatMap(parts -> keysOf(rule, spec, parts, values).stream()));
        return Stream.concat(calls, preflights).distinct();
    }

    /** The value as each part of the rule's keys would have it. */
    static Stream<Key> partsOf(Rule rule, String value) {
        return rule.keys()
                .flatMap(spec -> spec.parts()
                        .flatMap(part -> Stream.ofNullable(spell(part, value, spec.ipv6Prefix()))
                                .map(spelled -> new Key(part.kind(), spelled))));
    }

    private static List<Key> keysOf(Rule rule, KeySpec spec, List<KeyPart> parts, List<String> values) {
        KeyPart part = parts.get(0);
        List<Key> keys = new ArrayList<>();
        if (part.type() == KeyPart.Type.ROUTE) {
            rule.scope().match().forEach(route -> extend(keys, rule, spec, parts, route.toString(), values));
        } else {
            for (String value : values) {
                List<String> rest = new ArrayList<>(values);
                rest.remove(value);
                extend(keys, rule, spec, parts, spell(part, value, spec.ipv6Prefix()), rest);
            }
        }
        return keys;
    }

    private static void extend(
            List<Key> keys, Rule rule, KeySpec spec, List<KeyPart> parts, @Nullable String value, List<String> rest) {
        Key.Kind kind = parts.get(0).kind();
        if (value != null && parts.size() > 1) {
            keysOf(rule, spec, parts.subList(1, parts.size()), rest)
                    .forEach(next -> keys.add(new Key(kind, value, next)));
        } else if (value != null && rest.isEmpty()) {
            keys.add(new Key(kind, value));
        }
    }

    private static @Nullable String spell(KeyPart part, String value, int ipv6Prefix) {
        return switch (part.type()) {
            case IP -> address(value).map(address -> address.client(ipv6Prefix)).orElse(null);
            case FIELD -> Fields.fold(value);
            default -> value;
        };
    }

    private static Optional<Address> address(String text) {
        try {
            // An IPv6 network may be how a key spells its client, but no IPv4 network is.
            return Optional.of(Network.parse(text).first()).filter(first -> !first.isV4() || !text.contains("/"));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
