package dev.weir.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.weir.cli.text.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The choice between text and JSON, which every command offers. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class Output {
    @Option(names = "--json", description = "Print one JSON object instead of text.")
    private boolean json;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    void print(Object result, Consumer<Page> text) {
        CommandLine command = spec.commandLine();
        if (json) {
            printJson(command, result);
        } else {
            text.accept(
                    new Page(command.getOut(), command.getColorScheme().ansi().enabled()));
        }
    }

    /** All in ASCII, so that it is as safe for a terminal as the text. */
    static void printJson(CommandLine command, Object result) {
        JSON writer = JSON.builder(JsonFactory.builder()
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .build())
                .enable(
                        JSON.Feature.PRETTY_PRINT_OUTPUT,
                        JSON.Feature.WRITE_NULL_PROPERTIES,
                        JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
                .build();
        try {
            command.getOut().println(writer.asString(result));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
