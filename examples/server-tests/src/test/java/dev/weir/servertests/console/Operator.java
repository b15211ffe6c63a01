package dev.weir.servertests.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Server;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Someone with the role weir-admin, and curl. */
record Operator(Server server, String password) {
    static final String NAME = "operator";

    Client client() {
        return Client.of(server).basic(NAME, password);
    }

    /** Takes JSON with single quotes. */
    static Answer post(Client client, String path, String json) {
        return client.with("Content-Type", "application/json")
                .send("POST", path, BodyPublishers.ofString(json.replace('\'', '"')));
    }

    Answer attempt(String action, String json) {
        return post(client(), "/weir/api/" + action, json);
    }

    String act(String action, String json) {
        return succeeded(attempt(action, json));
    }

    String read(String path) {
        return succeeded(client().get("/weir/" + path));
    }

    /** What a dotted path leads to in an answer of the API, through every item of each list on the way. */
    List<Object> values(String resource, String path) throws IOException {
        Stream<Object> values = Stream.of(JSON.std.mapFrom(read("api/" + resource)));
        for (String name : path.split("\\.", -1)) {
            values = values.<Object>map(value -> ((Map<?, ?>) value).get(name))
                    .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value));
        }
        return values.toList();
    }

    /** The values of the series whose lines hold all these texts. */
    List<Double> series(String query, String... texts) {
        return read("metrics" + query)
                .lines()
                .filter(line -> !line.startsWith("#") && Stream.of(texts).allMatch(line::contains))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' '))))
                .toList();
    }

    private static String succeeded(Answer answer) {
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }
}
