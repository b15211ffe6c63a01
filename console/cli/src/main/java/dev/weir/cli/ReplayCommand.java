package dev.weir.cli;

import dev.weir.cli.log.Formats;
import dev.weir.cli.log.LogSummary;
import dev.weir.cli.log.Logs;
import dev.weir.cli.replay.Options;
import dev.weir.cli.replay.Replay;
import dev.weir.cli.replay.Report;
import dev.weir.cli.replay.ReportPage;
import dev.weir.cli.rules.Loading;
import dev.weir.rule.Rules;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = {
            "Tries the rules on access logs, and suggests limits.",
            "It runs the real engine in memory, on the logs' own clock, and never touches the file's store."
        },
        footer = {
            "%nExamples:",
            "  weir replay weir.yaml /var/log/nginx/access.log*",
            "  weir replay weir.yaml access.log --format '%%h %%l %%u %%t \"%%r\" %%s %%b %%D'"
        })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli fills the fields
final class ReplayCommand implements Callable<Integer> {
    private final InputStream stdin;

    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    private Path file;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "LOG",
            description = "Logs, plain or gzip, in any order. A - is standard input.")
    private List<String> names;

    @Option(
            names = {"-f", "--format"},
            paramLabel = "PATTERN",
            description = "The pattern from the server's settings, with %%h or $remote_addr. The common and combined"
                    + " formats need none.")
    private @Nullable String format;

    @Mixin
    private ContextPath base;

    @Option(names = "--host", paramLabel = "NAME", description = "The host, if routes name one and the log doesn't.")
    private @Nullable String host;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "For the report, and for times logged without one (default: this machine's).")
    private ZoneId zone = ZoneId.systemDefault();

    @Option(names = "--top", paramLabel = "N", description = "Refused keys to list for a rule (default: 5).")
    private int top = 5;

    @Option(
            names = "--max-refused",
            paramLabel = "PERCENT",
            description = "Exit with 1 if more than this share is refused, shadow rules included.")
    private String maxRefused = "100";

    @Option(names = "--max-keys", paramLabel = "N", description = "Keys to follow at once (default: 500000).")
    private int maxKeys = 500_000;

    @Option(names = "--reorder", paramLabel = "LINES", description = "Lines to hold for sorting (default: 50000).")
    private int reorder = 50_000;

    @Option(
            names = "--progress",
            negatable = true,
            description = "Show progress on standard error (default: on a terminal).")
    private @Nullable Boolean progress;

    @Mixin
    private Output output;

    @Spec
    private CommandSpec spec;

    ReplayCommand(InputStream stdin) {
        this.stdin = stdin;
    }

    @Override
    public Integer call() {
        if (top < 0 || maxKeys < 100 || reorder < 0) {
            throw misuse("--top and --reorder are at least 0, and --max-keys at least 100");
        }
        if (!maxRefused.matches("(100|\\d{1,2}(\\.\\d+)?)%?")) {
            throw misuse("--max-refused takes a percentage, such as 0.5");
        }
        Formats formats = formats();
        Report report = replay(Loading.read(file).rules(), formats);
        output.print(report, page -> new ReportPage(report, page).print());
        if (report.isMostlyLost()) {
            spec.commandLine().getOut().flush();
            spec.commandLine().getErr().println("weir: " + whyLost(report.logs()));
            return ExitCode.BAD_LOG;
        }
        double most = Double.parseDouble(maxRefused.replace("%", "")) / 100 * report.requests();
        return report.refused() + report.shadowRefused() > most ? ExitCode.FOUND : ExitCode.OK;
    }

    private Formats formats() {
        try {
            return new Formats(format, zone);
        } catch (IllegalArgumentException e) {
            throw misuse("--format: " + e.getMessage());
        }
    }

    private Report replay(Rules rules, Formats formats) {
        boolean shown = progress != null
                ? progress
                : spec.commandLine().getColorScheme().ansi().enabled();
        ExecutorService reader = Executors.newSingleThreadExecutor();
        try (Logs logs = new Logs(names, stdin, formats, reorder);
                Progress line = new Progress(spec.commandLine().getErr(), logs::progress)) {
            return new Replay(rules, logs, new Options(base.path(), host, zone, top, maxKeys))
                    .run(reader, shown ? line : requests -> {});
        } finally {
            reader.shutdownNow();
        }
    }

    private static String whyLost(List<LogSummary> logs) {
        if (logs.stream().allMatch(log -> log.lines() == 0)) {
            return "the log is empty";
        }
        return logs.stream().mapToLong(log -> log.unreadable() - log.tooLate()).sum() < 0
                ? "most lines are too far out of order; name joined logs one by one, or raise --reorder"
                : "most lines can't be read; give the server's pattern with --format. A log is UTF-8, plain or gzip";
    }

    private ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
