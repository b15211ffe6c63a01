package dev.weir.servertests.contract;

import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Runs;
import dev.weir.servertests.harness.Server;

/** Tests on one topic, as default methods. They share one running server with all other groups. */
public interface Group {
    /** Any path under this admits two requests from each address. */
    String TWO = "/probe/two";

    int MAX_WAITING = 4;

    Server server();

    default Runs runs(String path) {
        return new Runs(path, server());
    }

    /** A client with an address of its own. */
    default Client client() {
        return Client.of(server());
    }
}
