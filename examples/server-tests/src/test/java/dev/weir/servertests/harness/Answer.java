package dev.weir.servertests.harness;

import java.net.http.HttpResponse;
import java.util.Map;
import java.util.TreeMap;

/** A response. The lines of a repeated header are joined with commas. */
public record Answer(int status, Map<String, String> headers, String body) {

    public static Answer of(HttpResponse<String> response) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        response.headers().map().forEach((name, values) -> headers.put(name, String.join(", ", values)));
        return new Answer(response.statusCode(), headers, response.body());
    }

    static Answer parse(String text) {
        String[] parts = text.split("\r\n\r\n", 2);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        parts[0].lines()
                .skip(1)
                .map(line -> line.split(": *", 2))
                .forEach(pair -> headers.merge(pair[0], pair[1], (first, next) -> first + ", " + next));
        return new Answer(Integer.parseInt(text.split("\\s", 3)[1]), headers, parts[1]);
    }

    /** Null if there is none. */
    public String header(String name) {
        return headers.get(name);
    }

    public String remaining() {
        return header("X-RateLimit-Remaining");
    }
}
