package dev.weir.servertests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The filter reaches past Jetty's {@code forwarded} module, in a different way in each kind of environment. */
class FilterBehindForwardedIT {

    @ParameterizedTest
    @CsvSource({"12.0, ee8", "12.1, ee11"})
    void noClientChoosesItsAddress(String version, String environment) throws Exception {
        try (Jetty jetty = new Jetty(version, environment)
                .with("--modules=forwarded")
                .withFilter("trusted-proxies: [127.0.0.1]\nrules: {two: {match: /probe/two, limit: 2/h}}")) {
            jetty.start();
            Client client = Client.of(jetty);

            assertThat(IntStream.range(0, 4)
                            .mapToObj(i -> client.from("192.0.2." + i + ", 203.0.113." + i / 3))
                            .map(claiming -> claiming.get("/probe/two").status()))
                    .containsExactly(200, 200, 429, 200);
        }
    }
}
