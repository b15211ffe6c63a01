package dev.weir.cli.replay;

import static dev.weir.cli.text.Words.count;
import static dev.weir.cli.text.Words.number;
import static dev.weir.cli.text.Words.percent;
import static dev.weir.time.Micros.SECOND;

import dev.weir.cli.log.LogSummary;
import dev.weir.cli.replay.Report.RuleResult;
import dev.weir.cli.text.Page;
import dev.weir.cli.text.Page.Style;
import dev.weir.cli.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A replay's report for people: the outcome first, then each rule, then what the logs couldn't show. */
public record ReportPage(Report report, Page page) {

    public void print() {
        report.logs().forEach(this::log);
        if (report.from() == null || report.to() == null) {
            page.gap();
            outcome();
            return;
        }
        page.gap();
        page.paragraph(
                0,
                Style.PLAIN,
                count(report.requests(), "request") + " in " + Words.roughly(report.seconds() * SECOND) + ", from "
                        + local(report.from()) + " to " + local(report.to()) + " " + zone(report.to()) + ".");
        outcome();
        report.notes().forEach(note -> page.paragraph(0, Style.WARNING, note));
        overview();
        report.rules().stream()
                .filter(rule -> rule.matched() > 0 && !rule.tested().equals("not"))
                .forEach(rule -> new RulePage(rule, page).print());
        gaps();
        if (report.rules().stream().anyMatch(rule -> !rule.rates().isEmpty())) {
            page.gap();
            page.paragraph(0, Style.FAINT, Advice.METHOD);
        }
    }

    static String local(String time) {
        return time.substring(0, 16).replace('T', ' ');
    }

    private static String zone(String time) {
        return time.endsWith("Z") ? "UTC" : time.substring(19);
    }

    private void log(LogSummary log) {
        List<String> facts = new ArrayList<>(List.of(count(log.lines(), "line")));
        if (log.lines() > log.unreadable()) {
            facts.add(log.format() + " format");
        }
        addIfAny(facts, log.reordered(), " put back in order");
        addIfAny(facts, log.unreadable(), " unreadable");
        page.line(Style.STRONG, log.name(), ": " + String.join(", ", facts));
        log.examples()
                .forEach(example -> page.line(
                        Style.WARNING,
                        "  line " + example.line() + ", " + example.reason() + ":",
                        " " + example.text()));
        if (log.tooLate() > 0) {
            page.paragraph(
                    2,
                    Style.WARNING,
                    "Left out as too far out of order: " + count(log.tooLate(), "line") + ". Name joined logs one by"
                            + " one, or raise --reorder.");
        }
    }

    static void addIfAny(List<String> facts, long number, String what) {
        if (number > 0) {
            facts.add(number(number) + what);
        }
    }

    private void outcome() {
        List<String> fates = new ArrayList<>();
        if (report.refused() > 0 || report.shadowRefused() == 0) {
            fates.add(share(report.refused()) + " would have been refused");
        }
        if (report.shadowRefused() > 0) {
            fates.add(share(report.shadowRefused()) + (fates.isEmpty() ? " would have been refused" : " more")
                    + " by shadow rules");
        }
        if (report.delayed() > 0) {
            fates.add(share(report.delayed()) + " delayed");
        }
        page.paragraph(0, Style.STRONG, report.requests() == 0 ? "No request was replayed." : Words.list(fates) + ".");
        List<String> others = new ArrayList<>();
        addIfAny(others, report.unmatched(), " on no rule's routes");
        addIfAny(others, report.allowed(), " from 'allow'");
        if (!others.isEmpty()) {
            page.paragraph(0, Style.PLAIN, "Not limited: " + Words.list(others) + ".");
        }
        List<String> skipped = new ArrayList<>();
        addIfAny(skipped, report.rejected(), " that a container rejects before Weir sees them");
        addIfAny(skipped, report.outside(), " outside --base");
        if (!skipped.isEmpty()) {
            page.paragraph(0, Style.PLAIN, "Not replayed: " + Words.list(skipped) + ".");
        }
    }

    private String share(long requests) {
        return requests == 0 ? "None" : number(requests) + " (" + percent(requests, report.requests()) + ")";
    }

    private void overview() {
        if (report.rules().isEmpty()) {
            return;
        }
        page.gap();
        page.table(
                0,
                List.of("Rule", ">Matched", ">Refused", ">Share", ">Delayed", ">Keys", ">Refused keys", ">Bans", ""),
                report.rules().stream().map(ReportPage::overview).toList());
    }

    private static List<String> overview(RuleResult rule) {
        if (rule.tested().equals("not")) {
            return List.of(rule.name(), number(rule.matched()), "-", "-", "", "-", "-", "", "not tested");
        }
        List<String> remarks = new ArrayList<>();
        if (rule.mode().equals("shadow")) {
            remarks.add("shadow");
        }
        if (rule.matched() == 0 || rule.tested().equals("partly")) {
            remarks.add(rule.matched() == 0 ? "never matched" : "partly tested");
        }
        return List.of(
                rule.name(),
                number(rule.matched()),
                number(rule.refused()),
                percent(rule.refused(), rule.matched()),
                ifAny(rule.delayed()),
                number(rule.keys()),
                number(rule.keysRefused()),
                ifAny(rule.bans()),
                String.join(", ", remarks));
    }

    static String ifAny(long number) {
        return number == 0 ? "" : number(number);
    }

    private void gaps() {
        Map<String, List<String>> rulesByGap = new LinkedHashMap<>();
        for (RuleResult rule : report.rules()) {
            rule.gaps()
                    .forEach(gap -> rulesByGap
                            .computeIfAbsent(gap, unused -> new ArrayList<>())
                            .add(rule.name()));
        }
        if (!rulesByGap.isEmpty()) {
            page.gap();
            page.line(Style.STRONG, "What the log can't test", "");
        }
        rulesByGap.forEach((gap, rules) -> {
            page.paragraph(2, Style.PLAIN, String.join(", ", rules));
            page.paragraph(4, Style.PLAIN, gap);
        });
    }
}
