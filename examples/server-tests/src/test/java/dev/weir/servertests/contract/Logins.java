package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Runs;
import dev.weir.servertests.harness.Stalls;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default login rule, and what counts as a success. The probe answers a wrong password with 200. */
public interface Logins extends Group {
    String RIGHT = "password=" + Probe.PASSWORD;
    String WRONG = "password=wrong";

    private static int attempt(Client client, String path, String account, String password) {
        return client.post(path, "account=" + account + "&" + password).status();
    }

    @Test
    @Rules("""
            default-login:
              match: POST /sign-in/default/*
              login: {account: "field:account"}
              success: {location: /probe/home}
            """)
    default void oneAddressTriesAThousandAccounts() {
        String path = "/sign-in/default/stuffing";
        Client client = client();
        assertThat(IntStream.range(0, 1000).map(i -> attempt(client, path, "stuffed" + i, WRONG)))
                .containsOnly(200, 429);
        assertThat(runs(path).count()).isBetween(20, 30);
    }

    @Test
    default void aThousandAddressesTryOneAccountAndItsOwnerStillLogsIn() {
        String path = "/sign-in/default/botnet";
        Client owner = client();
        assertThat(attempt(owner, "/sign-in/default/owner", "bob", RIGHT)).isEqualTo(302);
        assertThat(IntStream.range(0, 1000).map(i -> attempt(client(), path, "bob", WRONG)))
                .containsOnly(200, 429);
        assertThat(runs(path).count()).isEqualTo(20);
        assertThat(attempt(owner, path, "bob", RIGHT)).isEqualTo(302);
        assertThat(attempt(client(), path, "bob", RIGHT)).isEqualTo(429);
    }

    @Test
    default void anOfficeOfAHundredLogsIn() {
        String path = "/sign-in/default/office";
        Client office = client();
        for (int i = 0; i < 100; i++) {
            if (i % 10 == 0) {
                assertThat(attempt(office, path, "clerk" + i, WRONG)).isEqualTo(200);
            }
            assertThat(attempt(office, path, "clerk" + i, RIGHT)).isEqualTo(302);
        }
    }

    @Test
    default void ofFiftyWrongPasswordsAtOnceFiveReachTheApplication() throws Exception {
        Client client = client();
        try (Runs runs = runs("/sign-in/default/burst")) {
            Crowd guesses = Crowd.of(50, i -> client.postLater(runs.path() + "?hold", "account=burst&password=" + i));
            runs.await(5);
            runs.release();
            assertThat(guesses.statuses()).containsOnly(200, 429);
            assertThat(runs.count()).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    default void eightRightPasswordsAtOnceAllSucceed(int accounts) throws Exception {
        // Weir lets a login wait only so long for the others to succeed.
        Stalls.repeatIfSlowerThan(Duration.ofSeconds(3), round -> eightLogIn(accounts, round));
    }

    private void eightLogIn(int accounts, int round) throws Exception {
        Client office = client();
        try (Runs runs = runs("/sign-in/default/morning" + accounts + "-" + round)) {
            Crowd logins = Crowd.of(
                    8, i -> office.postLater(runs.path() + "?hold", "account=early" + i % accounts + "&" + RIGHT));
            runs.await(Math.max(5, accounts));
            runs.release();
            assertThat(logins.statuses()).containsOnly(302);
        }
    }

    @Test
    default void aGuesserIsNeverToldWhatRemains() {
        Client client = client();
        List<Answer> answers = Stream.of("eve", "EVE", "+eve+", "Eve", "eve", "eVe")
                .map(account -> client.post("/sign-in/default/spellings", "account=" + account + "&" + WRONG))
                .toList();
        assertThat(answers).extracting(Answer::status).containsExactly(200, 200, 200, 200, 200, 429);
        assertThat(answers).extracting(Answer::remaining).containsOnlyNulls();
    }

    @ParameterizedTest
    @CsvSource({"location, 302, 200", "attribute, 200, 200", "status, 200, 403"})
    @Rules("""
            by-location: {match: /sign-in/location, limit: 2/h, success: {location: /probe/home}}
            by-attribute: {match: /sign-in/attribute, limit: 2/h, success: {attribute: probe.signedIn}}
            by-status: {match: /sign-in/status, limit: 2/h, success: 2xx, failure: 403}
            """)
    default void onlyFailuresCount(String by, int success, int failure) {
        for (String style : List.of("", "&async")) {
            Client client = client();
            assertThat(Stream.of(RIGHT, RIGHT, RIGHT, WRONG, RIGHT, RIGHT, WRONG, RIGHT)
                            .map(password -> attempt(client, "/sign-in/" + by + "?by=" + by + style, "ann", password)))
                    .as(by + style)
                    .containsExactly(success, success, success, failure, success, success, failure, 429);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"attribute", "status"})
    default void anExceptionIsAFailureWhateverCameBeforeIt(String by) {
        Client client = client();
        assertThat(IntStream.range(0, 3).map(i -> attempt(client, "/sign-in/" + by + "?throw&by=" + by, "ann", RIGHT)))
                .containsExactly(500, 500, 429);
    }
}
