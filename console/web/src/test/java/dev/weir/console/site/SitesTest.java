package dev.weir.console.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Weir;
import dev.weir.gate.Verdict;
import dev.weir.request.PlainRequest;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class SitesTest {
    private static final String RULES = "rules: {all: {limit: 100/h}}";

    private final List<String> logged = new ArrayList<>();

    @Test
    @SuppressWarnings("try")
    void aSiteKeepsItsNameWhenItsNamesakeStops() {
        try (Sites sites = sites("/weir");
                Weir shop = Weir.builder().namespace("/shop").parse(RULES)) {
            Weir first = Weir.parse(RULES);
            assertThat(sites.all()).extracting(Site::name).containsExactlyInAnyOrder("/shop", "default");
            try (Weir second = Weir.parse(RULES)) {
                assertThat(sites.all())
                        .extracting(Site::name)
                        .containsExactlyInAnyOrder("/shop", "default", "default-2");
                first.close();
                assertThat(sites.all()).extracting(Site::name).containsExactlyInAnyOrder("/shop", "default-2");
            }
        }
    }

    @Test
    void ordersSpareTheConsoleOnAWeirThatStartsLater() {
        try (Sites sites = sites("/weir");
                Weir weir = Weir.parse(RULES)) {
            sites.all().get(0).order("", bean -> bean.close("ann", "/**", 60));

            assertThat(verdict(weir, "/weir/api/reopen")).isInstanceOf(Verdict.Pass.class);
            assertThat(verdict(weir, "/weird")).isInstanceOf(Verdict.Refusal.class);
        }
    }

    @Test
    void aPathIsSparedOnlyWhileAConsoleIsThere() {
        try (Weir weir = Weir.parse(RULES)) {
            try (Sites staying = sites("/weir")) {
                staying.all().get(0).order("", bean -> bean.close("ann", "/**", 60));
                sites("/weir").close();
                assertThat(verdict(weir, "/weir/api")).isInstanceOf(Verdict.Pass.class);
            }
            assertThat(verdict(weir, "/weir/api")).isInstanceOf(Verdict.Refusal.class);
        }
    }

    @Test
    void aConsoleAtTheRootSwitchesNoOrderOff() {
        try (Weir weir = Weir.parse(RULES);
                Sites sites = sites("")) {
            sites.all().get(0).order("", bean -> bean.close("ann", "/a", 60));

            assertThat(verdict(weir, "/a")).isInstanceOf(Verdict.Refusal.class);
        }
    }

    @Test
    @SuppressWarnings("try")
    void findsTheOrdersThatBanAKey() {
        try (Weir weir = Weir.parse("rules: {all: {by: user, limit: 100/h}}");
                Sites sites = sites("/weir")) {
            Site site = sites.all().get(0);
            for (String subject : List.of("192.0.2.0/24", "2001:db8::/48", "user=ann")) {
                site.order("", bean -> bean.ban("bob", subject, 60));
            }
            site.order("", bean -> bean.close("bob", "/a", 60));

            assertThat(List.of("192.0.2.7", "ip=2001:db8::/64", "ann", "user=ann", "192.0.3.7", "nn", "/a"))
                    .map(key -> site.bansOn(key).size())
                    .containsExactly(1, 1, 1, 1, 0, 0, 0);
        }
    }

    public interface OtherVersionMXBean {
        int getAnswer();
    }

    @Test
    @SuppressWarnings("try")
    void oneThatCannotBeReadIsLoggedOnceAndHidesNoOther() throws Exception {
        ObjectName name = new ObjectName("dev.weir:type=Weir,name=other");
        ManagementFactory.getPlatformMBeanServer().registerMBean((OtherVersionMXBean) () -> 42, name);
        try (Weir weir = Weir.parse(RULES);
                Sites sites = sites("/weir")) {
            assertThat(sites.all()).hasSize(1);
            assertThat(sites.all()).hasSize(1);
            assertThat(logged).singleElement().asString().contains("name=other", "same version");
        } finally {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        }
    }

    private Sites sites(String contextPath) {
        return new Sites(ManagementFactory.getPlatformMBeanServer(), contextPath, (level, line) -> logged.add(line));
    }

    private static Verdict verdict(Weir weir, String path) {
        return weir.gate().open(PlainRequest.of("GET", path)).await(null);
    }
}
