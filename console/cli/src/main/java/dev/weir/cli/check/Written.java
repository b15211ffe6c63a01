package dev.weir.cli.check;

import dev.weir.rule.Rule;
import dev.weir.setting.Setting;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A rule, and its place in the file. */
record Written(Rule rule, Setting setting) {

    boolean has(String name) {
        return setting.entries().containsKey(name);
    }

    /** The first of these settings that the rule has, or else the rule itself. */
    Setting at(String... names) {
        Map<String, Setting> entries = setting.entries();
        return Stream.of(names)
                .map(entries::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(setting);
    }

    List<Setting> items(String name) {
        return has(name) ? at(name).list() : List.of();
    }
}
