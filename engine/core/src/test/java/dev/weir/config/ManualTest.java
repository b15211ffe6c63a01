package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.weir.setting.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every whole rules file in the manual loads. Stores aren't opened. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern BLOCK = Pattern.compile("(?s)```yaml\n(.*?)```");
    private static final Pattern WHOLE_FILE = Pattern.compile("(?m)^(rules|limiters):");

    static List<Named<String>> examples() throws IOException {
        List<Named<String>> examples = new ArrayList<>();
        try (Stream<Path> pages = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), pages)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                BLOCK.matcher(Files.readString(page))
                        .results()
                        .map(block -> block.group(1).stripIndent())
                        .filter(text -> WHOLE_FILE.matcher(text).find())
                        .forEach(
                                text -> examples.add(Named.of(page.getFileName().toString(), text)));
            }
        }
        assertThat(examples).isNotEmpty();
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void loads(String rules) {
        assertThatNoException().isThrownBy(() -> RulesFile.read(Yaml.parse("example", rules, name -> "set")));
    }
}
