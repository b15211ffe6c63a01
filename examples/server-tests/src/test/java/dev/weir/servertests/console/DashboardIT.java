package dev.weir.servertests.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page in Chromium. Its screenshots are left in the server's directory under target/servers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DashboardIT {
    private static final String RULES = """
            trusted-proxies: [127.0.0.1]
            rules:
              search: {match: /probe/search, limit: 3/h, ban: {first: 1h, max: 1h}}
              members: {match: /secure/*, by: user, limit: 1/h}
              coupons: {match: /probe/coupon, by: "query:code", limit: 1/h}
            """;
    private static final String MARKUP = "<script>";

    @AutoClose
    private Browser browser;

    @AutoClose
    private Server server;

    private Operator operator;

    @BeforeAll
    void start() throws Exception {
        browser = new Browser();
        server = new Tomcat("11").unzipValve(RULES).add("Engine", Tomcat.VALVE);
        Probe.JAKARTA.unpack(server.webapps().resolve("ROOT"));
        Path users = server.base().resolve("conf/tomcat-users.xml");
        Build.edit(
                users,
                "</tomcat-users>",
                "<user username='&lt;script>&#10;forged' password='p' roles='member'/></tomcat-users>");
        operator = Manual.install(server);
        server.start();
    }

    @BeforeEach
    void open() throws Exception {
        browser.open(operator);
        browser.awaitText("#live", "Live");
    }

    @AfterEach
    void nothingWentWrongInThePage() {
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void anOperatorSeesAnAttackAndLiftsItsBan() throws Exception {
        Client client = Client.of(server);
        assertThat(client.statuses(63, "/probe/search"))
                .filteredOn(status -> status == 429)
                .hasSize(60);

        browser.awaitText("#findings", "search looks under attack");
        browser.awaitText("#offenders", "ip=" + client.address() + "banned search 60");
        browser.awaitText("#bans", client.address());
        assertThat(browser.driver.getTitle()).startsWith("(1)");
        browser.photograph(server.base().resolve("wide.png"));

        browser.click("#bans [aria-label='Lift ip=" + client.address() + "']");
        assertThat(client.get("/probe/search").status()).isEqualTo(429);
        browser.click("#order .primary");

        browser.awaitText("#done", "Lifted the ban");
        assertThat(client.get("/probe/search").status()).isEqualTo(200);
        Await.until("the ban has gone", () -> !browser.text("#bans").contains(client.address()));
    }

    @Test
    void clientsTextStaysTextOnThePageInTheLogAndInTheMetrics() throws Exception {
        Client client = Client.of(server);
        assertThat(client.basic(MARKUP + "\nforged", "p").statuses(2, "/secure/a"))
                .containsExactly(200, 429);
        assertThat(client.get("/work/%3Cscript%3E%0Aforged%22?busy=500").status())
                .isEqualTo(200);
        operator.act("close", "{'route': '/<script>', 'for': '1h'}");

        browser.awaitText("#offenders", "user=%3cscript%3e%0aforged");
        browser.awaitText("#routes", "GET /work/<script>\\u{a}forged\"");
        assertThat(browser.text("#routes")).doesNotContain("/weir/");
        browser.awaitText("#bans", "/" + MARKUP);
        browser.find("#look-up input").sendKeys(MARKUP + Keys.ENTER);
        browser.awaitText("#usages", "nothing in use");

        assertThat(browser.driver.findElements(By.cssSelector("body script"))).isEmpty();
        server.awaitLog("weir refused .*key=\"user=%3cscript%3e%0aforged\"");
        assertThat(server.log().lines()).noneMatch(line -> line.startsWith("forged"));
        String metrics = operator.read("metrics");
        assertThat(metrics)
                .contains("key=\"user=%3cscript%3e%0aforged\"")
                .contains("route=\"GET /work/<script>\\nforged\\\"\"");
        assertThat(metrics.lines()).allMatch(line -> line.matches("# .*|weir_\\w+\\{.*} \\S+"));
    }

    @Test
    void whatIsTypedSurvivesRefreshesAndARefusal() throws Exception {
        Client client = Client.of(server);
        browser.click("nav [data-action=close]");
        browser.driver.switchTo().activeElement().sendKeys("GET probe" + Keys.ENTER);
        Await.until(
                "it says what is wrong", () -> !browser.text("#order .error").isEmpty());
        String before = browser.text("#reading");
        Await.until("the page has refreshed", () -> !browser.text("#reading").equals(before));

        assertThat(browser.driver.switchTo().activeElement().getDomProperty("value"))
                .isEqualTo("GET probe");
        browser.driver
                .switchTo()
                .activeElement()
                .sendKeys(Keys.BACK_SPACE.toString().repeat(5) + "/probe/shut" + Keys.ENTER);

        browser.awaitText("#bans", "/probe/shut");
        assertThat(client.get("/probe/shut").status()).isEqualTo(503);
    }

    @Test
    void aKeyIsLookedUpAndResetWithTheKeyboardAlone() throws Exception {
        Client client = Client.of(server);
        assertThat(client.statuses(2, "/probe/coupon?code=SPRING")).containsExactly(200, 429);

        press("/");
        press("SPRING" + Keys.ENTER);
        browser.awaitText("#usages", "refused for");
        press(Keys.TAB.toString().repeat(3));
        press(Keys.ENTER.toString());
        browser.awaitText("#order", "under coupons");
        press(Keys.ENTER.toString());

        browser.awaitText("#usages", "nothing in use");
        assertThat(client.get("/probe/coupon?code=SPRING").status()).isEqualTo(200);
    }

    @Test
    void aLookUpShowsTheOrderThatBansAnAddress() throws Exception {
        Client client = Client.of(server).from("203.0.113.9");
        browser.click("nav [data-action=ban]");
        press("203.0.113.0/24" + Keys.ENTER);
        browser.awaitText("#done", "Banned 203.0.113.0/24 for 1h");
        assertThat(client.get("/probe/any").status()).isNotEqualTo(200);

        browser.find("#look-up input").sendKeys(client.address() + Keys.ENTER);
        browser.awaitText("#ordered", "operator has banned 203.0.113.0/24");
        browser.click("#ordered button");
        browser.click("#order .primary");

        browser.awaitText("#done", "Lifted");
        assertThat(client.get("/probe/any").status()).isEqualTo(200);
    }

    @Test
    void aBrokenRulesFileIsHardToMiss() throws Exception {
        Path rules = server.base().resolve("conf/weir.yaml");
        Build.edit(rules, "limit: 3/h", "limt: 3/h");
        browser.awaitText("#findings", "did you mean 'limit'?");
        browser.awaitText("#nodes", "reload failed");
        browser.driver.executeScript("arguments[0].scrollIntoView()", browser.find("#nodes"));
        browser.photograph(server.base().resolve("nodes.png"));

        Build.edit(rules, "limt: 3/h", "limit: 3/h");
        Await.until("it is mended", () -> !browser.text("#nodes").contains("reload failed"));
    }

    @Test
    void fitsAPhone() throws Exception {
        Client.of(server).get("/work" + ("/" + "long".repeat(6)).repeat(5) + "?busy=500");
        browser.driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 2400, "deviceScaleFactor", 1, "mobile", false));
        try {
            browser.awaitText("#routes", "GET /work/long");
            browser.photograph(server.base().resolve("narrow.png"));
            assertThat((Long) browser.driver.executeScript("return document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(360);
        } finally {
            browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    private void press(String keys) {
        new Actions(browser.driver).sendKeys(keys).perform();
    }
}
