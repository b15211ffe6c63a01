package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A finished command. */
record Run(int code, String out, String err) {

    static Run of(String stdin, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.run(
                new ByteArrayInputStream(stdin.getBytes(UTF_8)), new PrintWriter(out), new PrintWriter(err), args);
        return new Run(code, out.toString(), err.toString());
    }

    /** Runs a command on a rules file with this text. */
    static Run on(Path folder, String rules, String stdin, String command, String... args) {
        try {
            Path file = Files.writeString(folder.resolve("weir.yaml"), rules);
            return of(
                    stdin,
                    Stream.concat(Stream.of(command, file.toString()), Stream.of(args))
                            .toArray(String[]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JSON value at a path such as {@code rules.0.name}. */
    Object at(String path) {
        try {
            Object value = JSON.std.anyFrom(out);
            for (String step : path.split("\\.", -1)) {
                value = value instanceof List<?> list
                        ? list.get(Integer.parseInt(step))
                        : ((Map<?, ?>) value).get(step);
            }
            return value;
        } catch (IOException e) {
            throw new AssertionError(out + err, e);
        }
    }

    /** One property of each object in a list. */
    List<Object> each(String path, String property) {
        return ((List<?>) at(path))
                .stream().<Object>map(item -> ((Map<?, ?>) item).get(property)).toList();
    }

    /** The text, however it was wrapped. */
    String prose() {
        return out.replaceAll("\\s+", " ");
    }
}
