package dev.weir.cli.rules;

import dev.weir.config.RulesFile;
import dev.weir.rule.HeaderStyle;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.setting.Yaml;
import java.nio.file.Path;
import java.util.List;

/** Reads a rules file and leaves its store alone. */
public final class Loading {
    private Loading() {}

    /** Throws the {@link dev.weir.setting.RulesException} that a start would. */
    public static RulesFile read(Path file) {
        return RulesFile.read(Yaml.parse(file.toString(), Yaml.read(file), System::getenv));
    }

    /** The same file with other rules, which draw on the same counters, and with no quota headers to make. */
    public static Rules with(Rules file, List<Rule> rules) {
        return new Rules(
                rules,
                file.limiters(),
                file.counters(),
                file.mode(),
                file.proxies(),
                file.allow(),
                file.deny(),
                HeaderStyle.NONE,
                file.cors(),
                file.body(),
                file.keyText(),
                file.namespace(),
                file.maxWaiting());
    }
}
