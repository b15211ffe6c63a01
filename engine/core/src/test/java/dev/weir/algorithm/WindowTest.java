package dev.weir.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.setting.Amounts;
import dev.weir.time.SystemClock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowTest {

    @ParameterizedTest
    @CsvSource({
        "10s,   UTC,              2027-03-10T12:00:19Z, 2027-03-10T12:00:20Z",
        "min,   UTC,              2027-03-10T12:00:00Z, 2027-03-10T12:01:00Z",
        "day,   UTC,              2027-03-10T23:59:59Z, 2027-03-11T00:00:00Z",
        "24h,   Asia/Kolkata,     2027-03-10T12:00:00Z, 2027-03-10T18:30:00Z",
        "day,   Europe/Berlin,    2027-03-27T23:00:00Z, 2027-03-28T22:00:00Z",
        "week,  UTC,              2027-03-14T12:00:00Z, 2027-03-15T00:00:00Z",
        "month, America/New_York, 2027-03-01T04:00:00Z, 2027-03-01T05:00:00Z",
        "month, UTC,              2028-02-01T00:00:00Z, 2028-03-01T00:00:00Z",
        "3mo,   UTC,              2027-05-20T00:00:00Z, 2027-07-01T00:00:00Z",
        "year,  UTC,              2028-12-31T12:00:00Z, 2029-01-01T00:00:00Z"
    })
    void alignedWindowsEndByTheCalendar(String length, ZoneId zone, Instant now, Instant end) {
        assertThat(Window.of(Amounts.span(length), zone).end(SystemClock.micros(now)))
                .isEqualTo(SystemClock.micros(end));
    }
}
