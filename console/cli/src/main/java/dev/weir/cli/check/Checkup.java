package dev.weir.cli.check;

import dev.weir.cache.CacheSize;
import dev.weir.cli.rules.Loading;
import dev.weir.cli.text.Page;
import dev.weir.cli.text.Page.Style;
import dev.weir.cli.text.Words;
import dev.weir.config.RulesFile;
import dev.weir.config.Stores;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.setting.RulesException;
import dev.weir.setting.Setting;
import dev.weir.store.StoreContext;
import dev.weir.time.SystemClock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The result of checking one rules file. */
public record Checkup(String file, boolean valid, int rules, int limiters, List<Finding> findings) {

    public static Checkup of(Path path) {
        try {
            RulesFile file = Loading.read(path);
            Rules rules = file.rules();
            CacheSize.read(file.settings().get("cache"));
            Stores.check(
                    file.settings(),
                    new StoreContext(rules.counters(), "", rules.keyText(), new SystemClock(), (level, line) -> {}));
            return new Checkup(
                    path.toString(),
                    true,
                    rules.rules().size(),
                    rules.limiters().size(),
                    doubts(file));
        } catch (RulesException e) {
            return new Checkup(path.toString(), false, 0, 0, List.of(Finding.error(e)));
        }
    }

    private static List<Finding> doubts(RulesFile file) {
        List<Finding> found = new ArrayList<>();
        new FileDoubts(file, found).find();
        Overlaps overlaps = new Overlaps(file.rules().rules());
        Map<String, Setting> settings =
                file.settings().get("rules").map(Setting::entries).orElse(Map.of());
        for (Rule rule : file.rules().rules()) {
            Written written = new Written(
                    rule, settings.getOrDefault(rule.name(), file.settings().require("rules")));
            new RouteDoubts(written, overlaps, found).find();
            new KeyDoubts(written, overlaps, found).find();
            new LimitDoubts(written, overlaps, found).find();
        }
        found.sort(Comparator.comparingInt(Finding::line));
        return found;
    }

    public boolean warns() {
        return count(Finding.WARNING) > 0;
    }

    private long count(String level) {
        return findings.stream()
                .filter(finding -> finding.level().equals(level))
                .count();
    }

    public void print(Page page) {
        for (Finding finding : findings) {
            Style style = switch (finding.level()) {
                case Finding.ERROR -> Style.BAD;
                case Finding.WARNING -> Style.WARNING;
                default -> Style.STRONG;
            };
            String place = finding.line() == 0 ? "" : file + ":" + finding.line() + ": ";
            page.line(style, place + finding.level() + ":", " " + finding.message());
            if (!finding.fix().isEmpty()) {
                page.paragraph(4, Style.PLAIN, finding.fix());
            }
            page.gap();
        }
        if (!valid) {
            page.line(Style.BAD, file + " is not valid.", " Weir would not start with it.");
            return;
        }
        List<String> counts = new ArrayList<>(List.of(Words.count(rules, "rule")));
        if (limiters > 0) {
            counts.add(Words.count(limiters, "limiter"));
        }
        counts.add(warns() ? Words.count(count(Finding.WARNING), "warning") : "no warnings");
        if (count(Finding.NOTE) > 0) {
            counts.add(Words.count(count(Finding.NOTE), "note"));
        }
        page.line(warns() ? Style.WARNING : Style.GOOD, file + " is valid:", " " + String.join(", ", counts) + ".");
    }
}
