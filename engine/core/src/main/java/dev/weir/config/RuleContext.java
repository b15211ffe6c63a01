package dev.weir.config;

import dev.weir.match.Scope;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.ArrayList;
import java.util.List;

/** What the readers of one rule's parts share. It collects the rule's keys, from which its needs follow. */
final class RuleContext {
    final Block block;
    final Defaults defaults;
    final Scope scope;
    final Counters counters;
    final List<KeySpec> keys = new ArrayList<>();

    RuleContext(Block block, Defaults defaults, Scope scope, Counters counters) {
        this.block = block;
        this.defaults = defaults;
        this.scope = scope;
        this.counters = counters;
    }

    KeySpec key(String builtIn) {
        return KeySpec.parse(builtIn, defaults.ipv6Prefix());
    }

    KeySpec key(Setting setting) {
        if (setting.isBlock() || setting.isList()) {
            throw setting.error("write one line: 'a + b' for both together, or 'a | b' for the first that is present");
        }
        KeySpec key = setting.as(this::key);
        key.parts().filter(part -> part.type() == KeyPart.Type.PATH).forEach(part -> {
            if (scope.match().stream().noneMatch(route -> route.hasSegmentNamed(part.name()))) {
                throw setting.error("no route in 'match' has a segment {" + part.name() + "}");
            }
        });
        keys.add(key);
        return key;
    }
}
