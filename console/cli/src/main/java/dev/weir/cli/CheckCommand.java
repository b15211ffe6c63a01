package dev.weir.cli;

import dev.weir.cli.check.Checkup;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Validates a rules file, and points out rules that can't work as meant.",
            "It reads the file as a start would, with this process's environment, but connects to nothing."
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class CheckCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The rules file.")
    private Path file;

    @Option(names = "--strict", description = "Exit with 1 if there are warnings.")
    private boolean strict;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Checkup checkup = Checkup.of(file);
        output.print(checkup, checkup::print);
        if (!checkup.valid()) {
            return ExitCode.BAD_RULES;
        }
        return strict && checkup.warns() ? ExitCode.FOUND : ExitCode.OK;
    }
}
