package dev.weir.servertests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** The requests to a path that reached the probe on some servers. Closing lets go those that asked to be held. */
public record Runs(String path, List<Server> servers) implements AutoCloseable {

    public Runs(String path, Server... servers) {
        this(path, List.of(servers));
    }

    public int count() {
        return servers.stream()
                .mapToInt(server ->
                        Integer.parseInt(Client.of(server).get("/runs" + path).body()))
                .sum();
    }

    public void await(int count) throws Exception {
        Await.until(count + " requests have reached " + path, () -> count() >= count);
    }

    public void release() {
        for (Server server : servers) {
            assertThat(Client.of(server).send("POST", "/runs" + path).status()).isEqualTo(200);
        }
    }

    @Override
    public void close() {
        release();
    }
}
