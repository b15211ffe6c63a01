package dev.weir.jmh.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.jmh.report.Target.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run, judged. */
public final class Report {
    public static final String HTML = "report.html";

    private final Map<String, String> setting;
    private final Results results;
    private final Atomicity atomicity;
    private final List<Target> targets;
    private final List<String> problems;
    private final boolean smoke;

    /**
     * Judges a run.
     *
     * @param setting the command, the hardware and the versions
     * @param failures of trials, which have no result
     * @param smoke whether the trials were too short to measure speed
     */
    public Report(Map<String, String> setting, Results results, List<String> failures, boolean smoke) {
        this.setting = setting;
        this.results = results;
        this.smoke = smoke;
        atomicity = new Atomicity(results);
        targets = Targets.judge(results);
        problems =
                Stream.concat(atomicity.problems().stream(), failures.stream()).toList();
    }

    /** What makes the run fail. A missed speed target doesn't. */
    public List<String> problems() {
        return problems;
    }

    /** For a terminal. */
    public String summary() {
        StringBuilder text = new StringBuilder();
        for (Target target : targets) {
            Outcome outcome = target.outcome();
            if (outcome != null) {
                String ratio = outcome.ratio().toString().replace("±", "+-");
                text.append("%-25s %-15s %s: %s\n".formatted(target.verdict(), ratio, target.work(), target.goal()));
            }
        }
        return text + "\n" + String.join("\n", problems) + (problems.isEmpty() ? "" : "\n") + headline();
    }

    /** Writes {@link #HTML}, {@code tables.md} and {@code results.json}. */
    public void write(Path folder) throws IOException {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("setting", setting);
        json.put("problems", problems);
        json.put(
                "targets",
                targets.stream()
                        .map(target -> Map.of("target", target, "verdict", target.verdict()))
                        .toList());
        json.put("results", results.all());
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("results.json").toFile(), json);
        List<Sheet> sheets = sheets();
        Files.writeString(folder.resolve(HTML), Html.page(headline(), problems, sheets));
        Files.writeString(
                folder.resolve("tables.md"),
                Stream.of(
                                Stream.of(headline() + "\n"),
                                problems.stream().map(problem -> problem + "\n"),
                                sheets.stream().map(Sheet::markdown))
                        .flatMap(Function.identity())
                        .collect(Collectors.joining("\n")));
    }

    private String headline() {
        long run = targets.stream().filter(target -> target.outcome() != null).count();
        String overshoot = !problems.isEmpty()
                ? "This run has failed."
                : atomicity.wasTested() ? "Weir never overshot, and the control did." : "Overshoot was not tested.";
        String speed = smoke
                ? "This is a smoke run: its speeds mean nothing."
                : run == 0
                        ? "No speed goal was run."
                        : "Weir meets " + targets.stream().filter(Target::met).count() + " of the " + run
                                + " speed goals that were run.";
        return overshoot + " " + speed;
    }

    private List<Sheet> sheets() {
        List<Sheet> sheets = new ArrayList<>(List.of(targetSheet()));
        sheets.addAll(atomicity.sheets());
        sheets.addAll(new SpeedSheets(results).all());
        sheets.add(new Sheet(
                "Hardware and software",
                "",
                List.of(),
                2,
                List.of("Item", "In this run"),
                setting.entrySet().stream()
                        .map(fact -> List.of(fact.getKey(), fact.getValue()))
                        .toList()));
        return sheets.stream()
                .filter(sheet -> !sheet.rows().isEmpty())
                .map(Sheet::withoutEmptyColumns)
                .toList();
    }

    private Sheet targetSheet() {
        List<List<String>> rows = new ArrayList<>();
        for (Target target : targets) {
            List<String> row = new ArrayList<>(List.of(target.work(), target.goal(), target.verdict()));
            Outcome outcome = target.outcome();
            row.addAll(
                    outcome == null
                            ? Collections.nCopies(5, "")
                            : List.of(
                                    outcome.peerName(),
                                    Figure.text(outcome.weir().mean()) + " " + outcome.unit(),
                                    Figure.text(outcome.peer().mean()) + " " + outcome.unit(),
                                    Figure.text(outcome.ratio().mean()),
                                    outcome.ratio().errorText()));
            rows.add(row);
        }
        String note = "Each ratio is from this one run, and more is better. Errors are 95% confidence intervals.";
        return new Sheet(
                "Targets",
                note,
                List.of(),
                4,
                List.of("Work", "Goal", "Verdict", "Best peer", "Weir", "Peer", "Ratio", "Error"),
                rows);
    }
}
