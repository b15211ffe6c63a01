package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuccessTest {

    @ParameterizedTest
    @CsvSource({
        "/home, true",
        "/home/orders?x=a b|c#top, true",
        "https://shop.test/home;jsessionid=1, true",
        "../home, true",
        "/h%6fme, true",
        "home, false",
        "/homework, false",
        "/login?next=/home, false",
        "/home/../login, false",
        "/home?error=1, false",
        "?again, false",
        "http://[bad, false"
    })
    void knowsARedirectByItsPath(String location, boolean success) {
        assertThat(isSuccess(
                        "success: {location: /home/**}, failure: {location: '/**?error'}", Ending.redirect(location)))
                .isEqualTo(success);
    }

    @ParameterizedTest
    @CsvSource({"/home, true", "https://shop.test/account/login, false", "login/?expired, false", "http://[bad, false"})
    void aBareRedirectMustLeadSomewhereElse(String location, boolean success) {
        assertThat(isSuccess("success: 302, failure: 200", Ending.redirect(location)))
                .isEqualTo(success);
    }

    @Test
    void knowsAnAttribute() {
        assertThat(isSuccess("success: {attribute: ok}", Ending.with("ok", true)))
                .isTrue();
        assertThat(isSuccess("success: {attribute: ok}", Ending.with("ok", false)))
                .isFalse();
        assertThat(isSuccess("success: {attribute: ok}", Ending.OK)).isFalse();
        assertThat(isSuccess("success: {attribute: result=in}", Ending.with("result", "out")))
                .isFalse();
    }

    @Test
    void anyOtherResponseOrAnExceptionIsAFailure() {
        String statuses = "success: 2xx, failure: 401";

        assertThat(isSuccess(statuses, Ending.status(204))).isTrue();
        assertThat(isSuccess(statuses, Ending.status(404))).isFalse();
        assertThat(isSuccess(statuses, new Ending(200, null, Map.of(), true, false)))
                .isFalse();
    }

    private static boolean isSuccess(String settings, Ending ending) {
        Site site = new Site("rules: {r: {limit: 1/h, " + settings + "}}");
        site.serve(new Call("POST /account/login"), ending);
        return site.status(new Call("POST /account/login")) == 200;
    }
}
