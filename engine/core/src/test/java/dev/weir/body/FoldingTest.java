package dev.weir.body;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldingTest {

    @ParameterizedTest
    @CsvSource({
        "' BOB ', bob",
        "Straße, strasse",
        "STRAẞE, strasse",
        "ΟΔΟΣ, οδοσ",
        "İzmir, izmir",
        "ﬁn, fin",
        "JOSÉ, jose",
        "bob\u20dd\u0301, bob",
        "bȯb\u0301\u0316, bob",
        "'\u0301 bob \u0301', bob",
        "4\u03012, 42",
        "'a \u2003 b', a b",
        "b\u200do\ufe0fb\u3164, bob",
        "+0042, 42",
        "٤ ٢, 42",
        "0x002A, 42",
        "-042, -42",
        "-0x2a, -42",
        "0x7fffffffffffffff, 9223372036854775807",
        "-0, 0",
        "000, 0"
    })
    void folds(String text, String folded) {
        assertThat(Fields.fold(text)).isEqualTo(folded);
    }

    @Test
    void keepsDifferentAccountsApart() {
        assertThat(Stream.of("anna", "ann a", "an.na", "anna1", "anna01", "10", "100", "мой", "мои", "か", "が")
                        .map(Fields::fold))
                .doesNotHaveDuplicates();
    }

    @Test
    void agreesWithTheJdkOnEveryCharacter() {
        List<String> disagreeing = IntStream.range(0, 0x20000)
                .filter(c -> Character.isDefined(c) && Character.getType(c) != Character.SURROGATE)
                .mapToObj(c -> "x" + Character.toString(c))
                .filter(text -> !Stream.of(
                                text.toUpperCase(Locale.ROOT),
                                text.toLowerCase(Locale.ROOT),
                                text.trim(),
                                text.strip(),
                                Normalizer.normalize(text, Normalizer.Form.NFKC),
                                Fields.fold(text))
                        .map(Fields::fold)
                        .allMatch(Fields.fold(text)::equals))
                .toList();
        assertThat(disagreeing).isEmpty();
    }

    @Test
    void boundsARunOfMarks() {
        assertThat(Fields.fold("я" + "\u0301\u0316".repeat(100_000))).hasSize(31);
    }
}
