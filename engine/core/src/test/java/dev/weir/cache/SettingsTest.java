package dev.weir.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.setting.RulesException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {ttl: 1min}                                     | is missing; say 'for: everyone'
            {for: user}                                     | ttl' is missing
            {ttl: 0s, for: user}                            | from 1s to 365 days
            {ttl: 1s, for: user, wait: 1h}                  | from 100ms to 5min
            {ttl: 1s, for: user, ignore-cookies: a}         | only 'for: everyone'
            {ttl: 1s, for: everyone, ignore-cookies: "*"}   | expected one name
            {ttl: 1s, for: everyone, ignore-headers: Auth*} | the authorization header tells people apart
            {ttl: 1s, for: everyone, vary: X-*}             | name each header in full
            """)
    void aRuleThatCannotWork(String text, String cause) {
        assertThatThrownBy(() -> Origin.policy(text))
                .isInstanceOf(RulesException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cache: {max-size: 1KB}                     | at least 1MB
            cache: {max-response: 9MB}                 | a quarter of max-size
            cache-store: memcached://u:hunter2@host    | unknown store
            cache-store: {timeout: 1s}                 | exactly one of redis, hazelcast
            cache-store: redis://127.0.0.1:1           | add the Maven artifact dev.weir:weir-redis
            """)
    void aFileThatCannotWork(String text, String cause) {
        assertThatThrownBy(() -> new Origin(text, "", () -> 0))
                .isInstanceOf(RulesException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theManualListsEveryHeaderAndParameter() throws IOException {
        String manual = Fields.lower(Files.readString(Path.of("../../docs/cache.md")));
        assertThat(Stream.of(Eligibility.KEYED, Eligibility.ORDINARY, Eligibility.CREDENTIAL_PARAMETERS)
                        .flatMap(List::stream))
                .allMatch(name -> manual.contains('`' + Fields.lower(name) + '`'));
    }

    @Test
    void onlyAWholeParcelOfThisFormatIsRead() {
        Edits headers = new Edits(Reply.parse("A: ü"), Reply.parse("B: 1", "B: 2"));
        byte[] bytes =
                new Parcel(new Slot.Entry(200, headers, new byte[] {1, 2}, new long[] {3}, 4, 5, 6), 7, 8).bytes();
        assertThat(Parcel.read(bytes).bytes()).isEqualTo(bytes);
        for (int length = 0; length < bytes.length; length++) {
            assertThat(Parcel.read(Arrays.copyOf(bytes, length))).isNull();
        }
        bytes[0]++;
        assertThat(Parcel.read(bytes)).isNull();
    }
}
