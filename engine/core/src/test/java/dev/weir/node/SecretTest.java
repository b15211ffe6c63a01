package dev.weir.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.key.Key;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretTest {
    private static final String RULES = "rules: {r: {limit: 1/s}}\n";

    @ParameterizedTest
    @ValueSource(strings = {"", "store: Memory", "store: {memory: {max-size: 1MB}}"})
    void aLoneNodesDigestsCannotBeMadeElsewhereAndOutlastAReload(String settings) {
        Edition edition = start(settings, Optional.empty());

        assertThat(digest(edition))
                .isNotEqualTo(digest(start(settings, Optional.empty())))
                .isEqualTo(digest(edition.followedBy(RULES + settings + "\nheaders: none")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret: s", "store: redis://localhost", "cache-store: {redis: 'redis://localhost'}", ""})
    void nodesThatShareAStoreOrASecretAgree(String settings) {
        Optional<Object> client = settings.isEmpty() ? Optional.of("the application's own") : Optional.empty();

        assertThat(digest(start(settings, client))).isEqualTo(digest(start(settings, client)));
    }

    private static Edition start(String settings, Optional<Object> client) {
        return Edition.first(
                "rules", RULES + settings, new Setup(() -> 0, (level, line) -> {}, Map.of(), "", 1, client));
    }

    private static String digest(Edition edition) {
        return edition.rules().keyText().of(new Key(Key.Kind.GIVEN, "+15550100"));
    }
}
