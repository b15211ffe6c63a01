package dev.weir.servertests.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What Weir does over HTTP, however it is installed. A deployment extends this, and also implements the groups that
 * only some adapters can keep. A new feature is a new {@link Group}, whose tests bring their {@link Rules}.
 */
@ExtendWith(ChosenGroups.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class Contract
        implements Addresses,
                Paths,
                Dispatches,
                Keys,
                Charging,
                Responses,
                Users,
                Delays,
                Transparency,
                Fields,
                Bodies,
                Logins,
                Defences,
                Tarpits,
                Work,
                Caching,
                CachePrivacy,
                CacheFills,
                CachePurges,
                CacheBodies {
    private static final String SETTINGS = """
            trusted-proxies: [127.0.0.1]
            allow: [192.0.2.10]
            deny: [203.0.113.128/25]
            cors: {origins: ["https://app.example"]}
            max-waiting: %d
            body: {timeout: %ds}
            rules:
              two: {match: %s/**, limit: 2/h}
            """.formatted(MAX_WAITING, BODY_TIMEOUT.toSeconds(), TWO);

    private Server server;

    /** A new server, not yet started, with the probe's applications and with Weir on this rules file. */
    protected abstract Server install(String rules) throws Exception;

    @Override
    public final Server server() {
        return server;
    }

    @BeforeAll
    final void start() throws Exception {
        server = install(findAnnotatedMethods(getClass(), Rules.class, TOP_DOWN).stream()
                .map(test -> test.getAnnotation(Rules.class))
                .map(rules -> rules.value().indent(2))
                .sorted()
                .collect(joining("", SETTINGS, "")));
        server.start();
    }

    @AfterAll
    final void stop() throws Exception {
        if (server != null) {
            server.stop();
        }
    }

    @Test
    final void badRulesStopTheServingAndTheLogSaysWhy() throws Exception {
        assertRefusesToServe("rules:\n  site:\n    limt: 5/min\n", "weir\\.yaml:3.*limt.*limit");
    }

    /** Starts another server on these rules, which must serve nothing and log a line with this regular expression. */
    protected final void assertRefusesToServe(String rules, String reason) throws Exception {
        Server broken = install(rules);
        try {
            broken.launch();
            broken.awaitLog(reason);
            if (broken.isRunning()) {
                Client client = Client.of(broken);
                assertThat(client.get("/probe/any").status()).isIn(404, 503);
                assertThat(client.get("/static/fox.txt").status()).isIn(404, 503);
            }
        } finally {
            broken.stop();
        }
    }
}
