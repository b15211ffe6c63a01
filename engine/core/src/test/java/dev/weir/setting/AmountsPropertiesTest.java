package dev.weir.setting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Fuzz;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AmountsPropertiesTest {
    private final Fuzz fuzz = new Fuzz();

    @Test
    void readsCountsAsTheJdkGroupsThem() {
        fuzz.check(5000, () -> fuzz.random().nextLong(1L << (1 + fuzz.below(49))), number -> {
            for (Locale locale : List.of(Locale.US, Locale.FRANCE, Locale.forLanguageTag("sv"))) {
                assertThat(Amounts.count(NumberFormat.getInstance(locale).format(number)))
                        .isEqualTo(number);
            }
        });
    }

    @Test
    void readsTimesAsTheJdkDoes() {
        fuzz.check(5000, () -> fuzz.below(1_000_000), number -> {
            String seconds = number + "." + fuzz.below(100);
            String space = fuzz.oneOf("", " ");
            assertThat(Amounts.duration(seconds + space + fuzz.oneOf("s", "SEC", "Seconds")))
                    .isEqualTo(Duration.parse("PT" + seconds + "S"));
            assertThat(Amounts.duration(number + space + fuzz.oneOf("m", "min", "minutes")))
                    .isEqualTo(Duration.parse("PT" + number + "M"));
            assertThat(Amounts.duration(number + space + fuzz.oneOf("h", "hr", "hours")))
                    .isEqualTo(Duration.parse("PT" + number + "H"));
            assertThat(Amounts.duration(number + space + fuzz.oneOf("d", "day", "days")))
                    .isEqualTo(Duration.parse("P" + number + "D"));
        });
    }

    @Test
    void aDamagedAmountIsNeverNegativeOrACrash() {
        List<String> pieces = List.of("0", "9", "999999999", ".", ",", "_", "-", "e", "ms", "week", "year", "gb");
        List<Function<String, Object>> readers = List.of(Amounts::count, Amounts::span, Amounts::bytes);
        fuzz.check(10_000, () -> fuzz.damage(fuzz.oneOf("2,000", "1.5h", "3 months", "64MB"), pieces), text -> {
            for (Function<String, Object> reader : readers) {
                try {
                    assertThat(reader.apply(text).toString()).doesNotContain("-");
                } catch (IllegalArgumentException e) {
                    assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class);
                }
            }
        });
    }
}
