package dev.weir.jmh.compare;

import com.google.common.base.Throwables;
import dev.weir.jmh.contender.Members;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Runs JMH command lines in one JVM. For each it reads the line and the path for its files from standard input, and
 * then answers on standard output, with nothing after the mark if all went well.
 */
public final class Worker {
    static final String MARK = "trial ended:";

    private Worker() {}

    public static void main(String[] arguments) throws IOException, CommandLineOptionException {
        try {
            Members.keepBetweenTrials();
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String command = in.readLine(); command != null; command = in.readLine()) {
                System.out.println(MARK + run(command, in.readLine()));
            }
        } catch (IOException | CommandLineOptionException | RuntimeException e) {
            System.err.print(Throwables.getStackTraceAsString(e));
        }
        // The kept Hazelcast members would hold the JVM open.
        System.exit(0);
    }

    private static String run(String command, String path) throws CommandLineOptionException {
        OptionsBuilder options = new OptionsBuilder();
        options.parent(new CommandLineOptions(command.split(" ")))
                .shouldFailOnError(true)
                .output(path + ".log")
                .result(path + ".json")
                .resultFormat(ResultFormatType.JSON);
        try {
            new Runner(options.build()).run();
            return "";
        } catch (RunnerException e) {
            Throwable cause = Throwables.getRootCause(e);
            // JMH hangs a benchmark's exceptions on one of its own.
            return (cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause)
                    .toString()
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }
}
