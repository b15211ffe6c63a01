package dev.weir.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReadyRulesTest {

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../rules"))) {
            return files.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void loadsAloneAndIsWhatTheShopUses(Path file) throws IOException {
        Weir.load(file).close();

        assertThat(Files.readString(Path.of("../shop/src/main/webapp/WEB-INF/weir.yaml")))
                .contains(Files.readString(file).split("\nrules:\n", 2)[1]);
    }
}
