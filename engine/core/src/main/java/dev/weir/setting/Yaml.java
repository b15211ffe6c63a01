package dev.weir.setting;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns a file into its top {@link Setting}. */
public final class Yaml {
    private static final int MAX_BYTES = Extent.MAX_SIZE;
    private static final Pattern NO_BREAK_SPACE = Pattern.compile("[\\u00a0\\u2007\\u202f]");
    private static final String BACKSLASH_FIX = "put a value with backslashes in single quotes";

    private Yaml() {}

    /** A file's text, as {@link #decode} gives it. */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return decode(file.toString(), in);
        } catch (NoSuchFileException e) {
            throw new RulesException(file.toAbsolutePath() + ": there is no such rules file");
        } catch (IOException e) {
            throw new RulesException(file.toAbsolutePath() + ": can't be read: " + e);
        }
    }

    /** Decodes UTF-8, or the UTF-16 or UTF-32 that a byte order mark announces. */
    public static String decode(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw tooLarge(name);
        }
        StringWriter text = new StringWriter();
        try {
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
        } catch (CharacterCodingException e) {
            throw new RulesException(name + ": the file is not UTF-8; save it in that encoding");
        }
        return text.toString();
    }

    /** Parses a file's text. Errors call the file {@code name}. No-break spaces, as pasted from a page, are plain. */
    public static Setting parse(String name, String pasted, Function<String, @Nullable String> environment) {
        if (pasted.length() > MAX_BYTES) {
            throw tooLarge(name);
        }
        String text = NO_BREAK_SPACE.matcher(pasted).replaceAll(" ");
        Source source = new Source(name, environment);
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setCodePointLimit(MAX_BYTES)
                // The parser copies a long value again for each buffer that it spans.
                .setBufferSize(text.length() + 1)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .build();
        try {
            Extent.check(new Parse(settings).parseString(text), source);
            Node root = new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> source.error(1, "the file is empty; it needs 'rules:' or 'limiters:'"));
            return new Setting(source, "", root, root);
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(source, text, e);
        } catch (ReaderException e) {
            String before = text.substring(0, Math.min(text.length(), e.getPosition() + 1));
            throw source.error(
                    (int) before.lines().count(), "remove the control character U+%04X".formatted(e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw new RulesException(name + ": " + e.getMessage());
        } catch (NumberFormatException e) {
            throw new RulesException(name + ": not valid YAML: a \\U escape is too large; " + BACKSLASH_FIX);
        }
    }

    private static RulesException tooLarge(String name) {
        return new RulesException(name + ": a rules file is at most " + (MAX_BYTES >> 20) + "MB");
    }

    /** Doesn't quote the line as the parser's own message does, since it may hold a password. */
    private static RulesException syntaxError(Source source, String text, MarkedYamlEngineException e) {
        int line = e.getProblemMark().map(Mark::getLine).orElse(0);
        String content = text.lines().skip(line).findFirst().orElse("");
        String begun = e.getContextMark()
                .filter(mark -> mark.getLine() != line)
                .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
                .orElse("");
        return source.error(line + 1, "not valid YAML: " + e.getProblem() + begun + "; " + likelyFix(content));
    }

    private static String likelyFix(String line) {
        if (line.matches(" *\t.*")) {
            return "indent with spaces, not tabs";
        }
        if (line.startsWith("```")) {
            return "remove the lines of backticks, which are Markdown's";
        }
        if (line.contains("\\") && line.contains("\"")) {
            return BACKSLASH_FIX;
        }
        if (line.matches("(?s).*([/$]\\{|[ \\[]\\*).*")) {
            return "put quotes around a value that holds { } or starts with *";
        }
        return "check the indentation, quotes and brackets, and that a space follows each colon";
    }
}
