package dev.weir.cli.replay;

import static dev.weir.cli.replay.ReportPage.addIfAny;
import static dev.weir.cli.replay.ReportPage.ifAny;
import static dev.weir.cli.replay.ReportPage.local;
import static dev.weir.cli.text.Words.count;
import static dev.weir.cli.text.Words.number;

import dev.weir.cli.replay.Report.Peak;
import dev.weir.cli.replay.Report.Rates;
import dev.weir.cli.replay.Report.RefusedKey;
import dev.weir.cli.replay.Report.RuleResult;
import dev.weir.cli.text.Page;
import dev.weir.cli.text.Page.Style;
import dev.weir.cli.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One rule's part of a report: whom it refuses, and what its keys reach. */
record RulePage(RuleResult rule, Page page) {
    private static final int AGENT_WIDTH = 40;

    void print() {
        page.gap();
        page.line(Style.STRONG, rule.name(), " (by " + rule.by() + ")");
        if (!rule.reading().isEmpty()) {
            page.paragraph(2, Style.WARNING, rule.reading());
        }
        if (!rule.causes().keySet().stream().allMatch("rate_limited"::equals)) {
            List<String> causes = new ArrayList<>();
            rule.causes().forEach((cause, number) -> addIfAny(causes, number, " " + cause));
            page.paragraph(2, Style.PLAIN, "Causes: " + Words.list(causes) + ".");
        }
        if (!rule.mostRefused().isEmpty()) {
            page.gap();
            page.table(
                    2,
                    List.of("Most refused", ">Refused", ">Bans", "First refused", "User agent"),
                    rule.mostRefused().stream().map(RulePage::row).toList());
        }
        rule.rates().forEach(this::rates);
    }

    /** A crawler names itself after the boilerplate that every browser starts with. */
    private static List<String> row(RefusedKey key) {
        String agent = key.agent() == null ? "" : key.agent().replaceFirst("^Mozilla/.*compatible; |^Mozilla/5.0 ", "");
        return List.of(
                key.key(),
                number(key.refused()),
                ifAny(key.bans()),
                local(key.first()),
                Words.shortened(agent, AGENT_WIDTH));
    }

    private void rates(Rates rates) {
        boolean time = rates.unit().equals(Advice.TIME);
        LongFunction<String> amount = time ? millis -> Words.roughly(millis * 1000) : Words::number;
        page.gap();
        if (!rates.tier().isEmpty()) {
            page.paragraph(2, Style.PLAIN, "Tier: " + rates.tier() + " (" + count(rates.keys(), "key") + ")");
        }
        page.table(
                2,
                List.of(
                        "Peak " + (time ? "server time" : rates.unit()),
                        ">Median",
                        ">90%",
                        ">99%",
                        ">Most",
                        ">Limit",
                        ">Keys over",
                        ">Suggested",
                        ">Keys over"),
                rates.peaks().stream().map(peak -> row(peak, amount)).toList());
        if (!rates.suggestion().isEmpty()) {
            page.line(Style.GOOD, "  Suggested:", " " + String.join(", ", rates.suggestion()));
        }
    }

    private static List<String> row(Peak peak, LongFunction<String> amount) {
        return List.of(
                peak.window().equals("burst") ? "burst needed" : "per " + peak.window(),
                amount.apply(peak.median()),
                amount.apply(peak.p90()),
                amount.apply(peak.p99()),
                amount.apply(peak.max()),
                cell(peak.limit(), amount),
                cell(peak.keysOverLimit(), Words::number),
                cell(peak.suggested(), amount),
                cell(peak.keysOverSuggested(), Words::number));
    }

    private static String cell(@Nullable Long value, LongFunction<String> text) {
        return value == null ? "" : text.apply(value);
    }
}
