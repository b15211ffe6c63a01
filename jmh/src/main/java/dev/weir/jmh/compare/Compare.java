package dev.weir.jmh.compare;

import dev.weir.jmh.contender.OwnStores;
import dev.weir.jmh.report.Report;
import dev.weir.jmh.report.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the comparison and writes its report. */
public final class Compare {
    private static final int FAILED = 1;
    private static final int WRONG_COMMAND = 2;

    private final Options options;
    private final List<List<Trial>> batches;
    private final List<Wrk> servers;

    Compare(Options options) {
        this.options = options;
        Form form = options.form();
        batches = new Plan(form).batches(options.only());
        servers = options.picks("wrk")
                ? List.of(
                        new Wrk(form, "tomcat", "none", "headers-only", "weir-filter", "weir-valve"),
                        new Wrk(form, "jetty", "none", "weir-handler"))
                : List.of();
    }

    public static void main(String[] arguments) throws InterruptedException {
        if (List.of(arguments).contains("--help")) {
            System.out.print(Options.USAGE);
            return;
        }
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroy)));
        try {
            System.exit(new Compare(Options.parse(System.getenv(), arguments)).run());
        } catch (IllegalArgumentException e) {
            System.err.println("compare: " + e.getMessage() + "\nSee jmh/compare --help.");
            System.exit(WRONG_COMMAND);
        } catch (IOException e) {
            System.err.println("compare: can't write the report: " + e);
            System.exit(FAILED);
        }
    }

    double seconds() {
        return trials().mapToDouble(trial -> trial.timing().seconds()).sum()
                + servers.stream().mapToDouble(Wrk::seconds).sum();
    }

    private Stream<Trial> trials() {
        return batches.stream().flatMap(List::stream);
    }

    private int run() throws IOException, InterruptedException {
        System.out.printf(
                "%d trials%s, in about %d min%n",
                trials().count(), servers.isEmpty() ? "" : " and wrk", Math.round(Math.ceil(seconds() / 60)));
        if (options.list()) {
            trials().map(Trial::command).forEach(System.out::println);
            return 0;
        }
        Map<String, String> setting = setting();
        Path trialFiles = Files.createDirectories(options.out().resolve("trials"));
        Progress progress = new Progress(seconds());
        Batches workers = new Batches(trialFiles, options.stores(), progress);
        for (List<Trial> batch : batches) {
            workers.run(batch);
        }
        for (Wrk server : servers) {
            server.run(progress);
        }
        setting.put(
                "Time taken",
                "%d min %d s"
                        .formatted(
                                progress.elapsed().toMinutes(),
                                progress.elapsed().toSecondsPart()));
        Report report =
                new Report(setting, new Results(progress.results), progress.failures, options.form() == Form.SMOKE);
        report.write(options.out());
        System.out.println("\n" + report.summary() + "\nThe report is "
                + options.out().resolve(Report.HTML).toAbsolutePath());
        return report.problems().isEmpty() ? 0 : FAILED;
    }

    /** Also finds a missing program now, and not minutes into the run. */
    private Map<String, String> setting() throws IOException {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Command",
                "jmh/compare " + options.form()
                        + (options.only().isEmpty() ? "" : " --only " + String.join(",", options.only())));
        facts.putAll(Machine.describe());
        if (uses("redis")) {
            facts.put(
                    "Redis",
                    options.stores().containsKey(OwnStores.REDIS)
                            ? "your own"
                            : version("redis-server") + ", on loopback");
        }
        if (uses("hazelcast")) {
            facts.put(
                    "Hazelcast",
                    options.stores().containsKey(OwnStores.HAZELCAST)
                            ? "your own, through clients"
                            : "two members in the benchmark's JVM, one backup");
        }
        if (!servers.isEmpty()) {
            facts.put("wrk", version("wrk"));
        }
        return facts;
    }

    private boolean uses(String store) {
        return trials().anyMatch(trial -> trial.what().contains("store=" + store));
    }

    private static String version(String program) {
        String output = Machine.output(program, "-v")
                .orElseThrow(() -> new IllegalArgumentException(
                        program + " is not on the PATH; install it, or leave its trials out with --only"));
        return Pattern.compile("\\d+\\.\\d+\\.\\d+")
                .matcher(output)
                .results()
                .map(version -> version.group())
                .findFirst()
                .orElse("of unknown version");
    }
}
