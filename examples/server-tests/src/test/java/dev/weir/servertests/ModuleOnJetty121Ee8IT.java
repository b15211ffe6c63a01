package dev.weir.servertests;

import dev.weir.servertests.contract.BeforeAuthentication;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.contract.FormLogins;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;
import org.junit.jupiter.api.Test;

/** On a shared store, so that verdicts come later and requests are suspended and resumed at both hooks. */
class ModuleOnJetty121Ee8IT extends Contract implements BeforeAuthentication, FormLogins {
    private static final String STORE = """
            store:
              hazelcast: {embedded: {port: %1$d}, members: ["127.0.0.1:%1$d"]}
              timeout: 30s
            """;

    @Override
    protected Server install(String rules) throws Exception {
        return new Jetty("12.1", "ee8").withModule(rules + STORE.formatted(Server.freePort()));
    }

    @Test
    void theZipBringsTheStore() throws Exception {
        server().awaitLog("The hazelcast store is connected");
    }
}
