package dev.weir.cli;

import dev.weir.cli.log.LogException;
import dev.weir.cli.text.Words;
import dev.weir.setting.RulesException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entrance of weir.jar. */
@Command(
        name = "weir",
        description =
                "Checks a rules file, and tries it on a request or on yesterday's log. It never connects to a store.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        descriptionHeading = "%n",
        parameterListHeading = "%n",
        commandListHeading = "%nCommands:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            " 0:Done.",
            " 1:check --strict has warnings, explain's request is refused, or replay is over --max-refused.",
            " 2:The command line is wrong.",
            " 3:The rules file is missing or not valid.",
            " 4:A log is missing, broken, or mostly unreadable.",
            "70:A fault in Weir, or too little memory."
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Charset terminal = Charset.defaultCharset();
        System.exit(run(
                System.in,
                new PrintWriter(System.out, false, terminal),
                new PrintWriter(System.err, true, terminal),
                args));
    }

    /** Runs a command in this JVM, and returns its exit code. */
    public static int run(InputStream in, PrintWriter out, PrintWriter err, String... args) {
        CommandLine weir = new CommandLine(new Main())
                .addSubcommand(new CheckCommand())
                .addSubcommand(new ExplainCommand())
                .addSubcommand(new ReplayCommand(in))
                .addSubcommand(new CommandLine.HelpCommand())
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler(Main::misused)
                .setExecutionExceptionHandler(Main::failed);
        try {
            return weir.execute(args);
        } catch (OutOfMemoryError e) {
            return outOfMemory(err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int misused(ParameterException e, String[] args) {
        CommandLine command = e.getCommandLine();
        PrintWriter err = command.getErr();
        if (args.length == 0) {
            command.usage(err);
        } else {
            report(command, List.of(args), e);
            UnmatchedArgumentException.printSuggestions(e, err);
            err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int failed(Exception e, CommandLine command, ParseResult parsed) {
        if (e instanceof RulesException || e instanceof LogException) {
            report(command, parsed.originalArgs(), e);
            return e instanceof RulesException ? ExitCode.BAD_RULES : ExitCode.BAD_LOG;
        }
        if (e.getCause() instanceof OutOfMemoryError) {
            return outOfMemory(command.getErr());
        }
        e.printStackTrace(command.getErr());
        return ExitCode.FAULT;
    }

    private static int outOfMemory(PrintWriter err) {
        err.println(
                "weir: out of memory; lower --max-keys or --reorder, or allow more, as in java -Xmx1g -jar weir.jar");
        return ExitCode.FAULT;
    }

    private static void report(CommandLine command, List<String> args, Exception e) {
        String message = String.valueOf(e.getMessage());
        command.getErr().println("weir: " + Words.safe(message));
        if (args.contains("--json")) {
            Output.printJson(command, Map.of("error", message));
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"weir " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
