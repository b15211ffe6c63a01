package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Crowd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
    private static final String RULES = """
            trusted-proxies: none
            rules:
              login:
                match: POST /login
                success: {location: /home/**}
                login:
                  account: field:email
            """;
    private static final String OFFICE = "192.0.2.1";

    private Site site = new Site(RULES);

    @Test
    void oneAddressGetsTwentyOfAThousandAccounts() {
        assertThat(guesses(1000, i -> login("user" + i, OFFICE))).isEqualTo(20);
    }

    @Test
    void aThousandAddressesGetTwentyGuessesAndTheOwnerStillLogsIn() {
        assertThat(succeeds(login("bob", OFFICE))).isTrue();

        assertThat(guesses(1000, i -> login("bob", "10.0." + i / 250 + "." + i % 250)))
                .isEqualTo(20);

        assertThat(succeeds(login("bob", OFFICE))).isTrue();
        assertThat(succeeds(login("bob", "192.0.2.2"))).isFalse();
        assertThat(site.log).noneMatch(line -> line.contains("banned"));
    }

    @Test
    void onlyTheAccountAsSubmittedIsFamiliarAndOnlyForThirtyDays() {
        succeeds(login("BOB", OFFICE));
        succeeds(login("bob", "192.0.2.2"));
        site.clock.advance(Duration.ofDays(30).minusMinutes(1));
        guesses(20, i -> login("bob", "10.0.0." + i));

        assertThat(succeeds(login("bob", OFFICE))).isFalse();
        assertThat(guesses(1, i -> login("bob", "192.0.2.2"))).isEqualTo(1);
        site.clock.advance(Duration.ofMinutes(2));
        assertThat(succeeds(login("bob", "192.0.2.2"))).isFalse();
    }

    @Test
    void aDeviceCookieIsFamiliarFromAnyAddress() {
        site = new Site(RULES + "      device-cookie: device");
        succeeds(login("bob", OFFICE).with("cookie:device", "laptop"));
        guesses(20, i -> login("bob", "10.0.0." + i));

        assertThat(succeeds(login("bob", "198.51.100.1").with("cookie:device", "other")))
                .isFalse();
        assertThat(succeeds(login("bob", "198.51.100.1").with("cookie:device", "laptop")))
                .isTrue();
    }

    @Test
    void aFamiliarSourceStillHasTheFirstLimit() {
        succeeds(login("bob", OFFICE));

        assertThat(guesses(20, i -> login("bob", OFFICE))).isEqualTo(5);
    }

    @Test
    void aWholeOfficeLogsInWithSomeTypos() {
        for (int i = 0; i < 100; i++) {
            if (i % 10 == 0) {
                assertThat(Site.status(site.serve(login("user" + i, OFFICE), Ending.OK)))
                        .isEqualTo(200);
            }
            assertThat(succeeds(login("user" + i, OFFICE))).isTrue();
        }
    }

    @Test
    void anIpv6NetworkIsLimitedAcrossItsSubnets() {
        assertThat(guesses(500, i -> login("user" + i, "2001:db8:0:" + i + "::1")))
                .isEqualTo(100);
    }

    @Test
    void spellingsOfAnAccountAreOneKey() {
        List<String> spellings = List.of("bob", "BOB", "+bob+", "%EF%BD%82ob", "b%C3%B3b");

        assertThat(guesses(12, i -> login(spellings.get(i % 5), OFFICE))).isEqualTo(5);
    }

    @Test
    void fiftyWrongPasswordsAtOnceAreFiveAttemptsAndOneOffence() throws Exception {
        assertThat(Crowd.count(50, 1, i -> Site.status(site.serve(login("bob", OFFICE), Ending.OK)) == 200))
                .isEqualTo(5);
        site.serve(login("bob", OFFICE), Ending.OK);

        assertThat(site.log)
                .filteredOn(line -> line.contains("banned"))
                .singleElement()
                .asString()
                .endsWith("seconds=60");
    }

    @Test
    void validParallelLoginsWaitForEachOther() {
        List<Visit> atWork = IntStream.range(0, 5)
                .mapToObj(i -> site.begin(login("bob", OFFICE)))
                .toList();
        List<Runnable> timers = new ArrayList<>();
        Call sixth = login("bob", OFFICE);
        CompletableFuture<Verdict> verdict = site.gate.open(sixth).decide(sixth, (task, micros) -> timers.add(task));
        assertThat(verdict).isNotDone();

        atWork.get(0).complete(Ending.HOME);
        timers.get(0).run();

        assertThat(verdict.join()).isInstanceOf(Verdict.Pass.class);
    }

    @Test
    void aRefusalForUnsettledReservationsIsNoOffence() {
        site = new Site("max-waiting: 0\n" + RULES);
        List<Visit> atWork = IntStream.range(0, 5)
                .mapToObj(i -> site.begin(login("bob", OFFICE)))
                .toList();

        assertThat(header(site.send(login("bob", OFFICE)), "Retry-After")).isEqualTo("1");
        atWork.forEach(visit -> visit.complete(Ending.HOME));
        assertThat(succeeds(login("bob", OFFICE))).isTrue();
    }

    @Test
    void aSuccessGivesBackOnlyItsOwnReservation() {
        guesses(4, i -> login("bob", OFFICE));
        succeeds(login("bob", OFFICE));

        assertThat(guesses(9, i -> login("bob", OFFICE))).isEqualTo(1);
    }

    @Test
    void showsNothingOfWhatRemains() {
        for (int i = 0; i < 7; i++) {
            assertThat(header(site.serve(login("bob", OFFICE), Ending.OK), "X-RateLimit-Remaining"))
                    .isNull();
        }
    }

    @Test
    void eachDefaultCanBeOverridden() {
        site = new Site(RULES + """
                      per-address: 7/h
                      accounts-per-address: unlimited
                      per-account: 3/h
                    limit: 2/min
                    ban: none
                """);

        assertThat(guesses(9, i -> login("bob", OFFICE))).isEqualTo(2);
        assertThat(guesses(9, i -> login("bob", "10.0.0." + i))).isEqualTo(1);
        assertThat(guesses(9, i -> login("user" + i, OFFICE))).isEqualTo(5);
        assertThat(site.log).noneMatch(line -> line.contains("banned"));
    }

    @Test
    void inShadowItReportsTheGuessesThatItWouldRefuse() {
        site = new Site("mode: shadow\n" + RULES);
        IntStream.range(0, 9).forEach(i -> succeeds(login("bob", OFFICE)));
        assertThat(site.log).isEmpty();

        assertThat(guesses(7, i -> login("bob", OFFICE))).isEqualTo(7);

        assertThat(site.log).filteredOn(line -> line.contains("shadow-refused")).hasSize(2);
    }

    @Test
    void recognisesTheContainersFormLoginAtEveryPathThatLogsIn() {
        site = new Site("""
                trusted-proxies: none
                rules: {login: {match: POST /app/j_security_check, login: {account: "field:j_username"}}}""");
        IntFunction<Call> attempt = i -> new Call("POST /app/x" + i + "/j_security_check/y").withForm("j_username=bob");
        for (int i = 0; i < 9; i++) {
            assertThat(Site.status(site.serve(attempt.apply(i), new Ending(303, "/", java.util.Map.of(), false, true))))
                    .isEqualTo(200);
        }

        assertThat(guesses(9, attempt)).isEqualTo(5);
    }

    @Test
    void aGuessThatASignInFilterHasCheckedCountsEvenIfALaterRuleRefusesIt() {
        site = new Site(RULES + "  site: {by: user | ip, limit: 1/h}");
        int checked = 0;
        for (int i = 0; i < 20; i++) {
            Call guess = login("bob", OFFICE);
            Visit visit = site.gate.open(guess);
            if (visit.await(null) instanceof Verdict.Pass) {
                checked++;
                visit.applicationEntered();
                visit.await(guess);
                visit.complete(Ending.OK);
            }
        }

        assertThat(checked).isEqualTo(5);
    }

    @Test
    void aFloodOfAttemptsIsRefusedBeforeItsBodiesAreRead() {
        List<Call> flood =
                IntStream.range(0, 400).mapToObj(i -> login("bob", OFFICE)).toList();

        assertThat(flood.stream().map(call -> site.serve(call, Ending.OK)))
                .allMatch(verdict -> header(verdict, "X-RateLimit-Limit") == null);

        assertThat(flood).filteredOn(Call::bodyWasRead).hasSize(300);
        assertThat(succeeds(login("ann", "192.0.2.2"))).isTrue();
    }

    @Test
    void successesAreAttemptsToo() {
        site = new Site(RULES + "      attempts: 3/min");

        assertThat(IntStream.range(0, 4).mapToObj(i -> succeeds(login("user" + i, OFFICE))))
                .containsExactly(true, true, true, false);
        assertThat(site.log).singleElement().asString().contains("key=\"ip=" + OFFICE + '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"other=new", "XSRF-TOKEN=2", "SESSION=mine; Max-Age=600", "SESSION=; Max-Age=0", "SESSION=\"\""})
    void aUserWhoIsSignedInAlreadyGainsOneMoreAllowanceAtMost(String cookie) {
        IntFunction<Call> attempt = i -> login("bob", "10.0.0." + i).withHeader("Cookie", "XSRF-TOKEN=1; SESSION=mine");
        site.serve(inSession("bob", OFFICE), Ending.HOME.setting("SESSION=new; Path=/"));
        IntStream.range(0, 100).forEach(i -> site.serve(attempt.apply(i), Ending.HOME.setting(cookie)));

        assertThat(guesses(100, attempt)).isEqualTo(20);
        assertThat(succeeds(login("bob", OFFICE))).isTrue();
    }

    @Test
    void aUserWhoIsSignedInAlreadyCannotTryEveryAccount() {
        IntStream.range(0, 140).forEach(i -> succeeds(login("user" + i, OFFICE).withHeader("Authorization", "x")));

        assertThat(guesses(140, i -> login("user" + i, OFFICE))).isEqualTo(100);
    }

    @Test
    void strangersCannotLockOutAnOwnerWhoseLoginKeepsItsSession() {
        succeeds(inSession("bob", OFFICE));

        assertThat(guesses(30, i -> login("bob", "10.0.0." + i))).isEqualTo(20);
        assertThat(succeeds(inSession("bob", OFFICE))).isTrue();
    }

    @Test
    void anAttributeLeavesNoDoubt() {
        site = new Site(RULES.replace("location: /home/**", "attribute: in"));
        IntStream.range(0, 30).forEach(i -> site.serve(inSession("bob", "10.0.0." + i), Ending.with("in", true)));

        assertThat(guesses(30, i -> login("bob", "10.0.0." + i))).isEqualTo(30);
    }

    private static Call inSession(String account, String address) {
        return login(account, address).withHeader("Cookie", "SESSION=old");
    }

    private static Call login(String account, String address) {
        return new Call("POST /login").from(address).withForm("email=" + account + "&password=x");
    }

    private boolean succeeds(Call call) {
        return Site.status(site.serve(call, Ending.HOME)) == 200;
    }

    private long guesses(int count, IntFunction<Call> attempt) {
        return IntStream.range(0, count)
                .filter(i -> Site.status(site.serve(attempt.apply(i), Ending.OK)) == 200)
                .count();
    }
}
