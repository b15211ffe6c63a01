package dev.weir.node;

import dev.weir.config.RulesFile;
import dev.weir.key.Key;
import dev.weir.rule.Rules;
import dev.weir.setting.RulesException;
import dev.weir.setting.Setting;
import dev.weir.setting.Yaml;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** One version of the rules file, and what it takes for another to follow it. */
record Edition(String name, String text, RulesFile file, Map<String, String> environment, String ownSecret) {
    /** The stores and the names in them depend on these. */
    private static final List<String> FIXED = List.of("store", "cache-store", "cache", "namespace", "secret");

    /** YAML's own mark for the end of a document. */
    private static final String END = "\n...";

    static Edition first(String name, String text, Setup setup) {
        // With no secret, an e-mail address or a phone number could be found from its digest in the log.
        String ownSecret =
                setup.storeClient().isPresent() ? "" : UUID.randomUUID().toString();
        RulesFile read = RulesFile.read(Yaml.parse(name, text, setup.environment()::get), Map.of(), ownSecret);
        return new Edition(name, text, read, setup.environment(), ownSecret);
    }

    /** Throws a {@link RulesException} if {@code next} can't work, or can't follow this one. */
    Edition followedBy(String next) {
        RulesFile read = RulesFile.read(Yaml.parse(name, next, environment::get), file.indexes(), ownSecret);
        requireWhole(next);
        for (String setting : FIXED) {
            if (!meaning(file, setting).equals(meaning(read, setting))) {
                throw new RulesException(name + ": a change to '" + setting + "' takes a restart");
            }
        }
        return new Edition(name, next, read, environment, ownSecret);
    }

    /** The first part of a file is often a valid file with fewer rules. */
    private void requireWhole(String next) {
        if (text.stripTrailing().endsWith(END) && !next.stripTrailing().endsWith(END)) {
            throw new RulesException(name + ": the file looks half-written, since it lacks the last line '...'");
        }
        if (text.endsWith("\n")
                && !next.endsWith("\n")
                && next.length() < text.stripTrailing().length()) {
            throw new RulesException(name + ": the file looks half-written, since it is shorter and stops in the"
                    + " middle of a line; if it is whole, end it with a line break");
        }
    }

    private static Object meaning(RulesFile file, String setting) {
        return file.settings().get(setting).map(Setting::meaning).orElse("");
    }

    Rules rules() {
        return file.rules();
    }

    /** Under the file's secret, since the text may hold a password. */
    String digest() {
        return Long.toHexString(rules().keyText().id(new Key(Key.Kind.GIVEN, text)));
    }

    /** All that a stored response depends on: which rules cache, where, and how. Empty if none does. */
    List<Object> caching() {
        Map<String, Setting> settings =
                file.settings().get("rules").map(Setting::entries).orElse(Map.of());
        return rules().rules().stream()
                .filter(rule -> rule.load().caching() != null)
                .flatMap(rule -> Stream.ofNullable(settings.get(rule.name())))
                .flatMap(rule -> rule.entries().entrySet().stream())
                .filter(entry -> List.of("match", "except", "cache").contains(entry.getKey()))
                .map(entry -> entry.getValue().meaning())
                .toList();
    }
}
