package dev.weir.jmh.server;

import java.util.Locale;

/** A rule that admits everything, and a request that makes it do its work. */
enum Feature {
    /** A token bucket for each address, which is all that the Bucket4j filter can do. */
    BUCKET("{algorithm: token-bucket, limit: 1000000000/min}", "/hello", "", 200),

    /** The default algorithm for each address. */
    WINDOW("{limit: 1000000000/min}", "/hello", "", 200),

    FIELD(
            "{match: POST /contact, by: 'field:email', limit: 1000000000/min}",
            "/contact",
            "email=user%d%%40example.com&text=Hello",
            200),

    /** A right password, so that every reservation is given back. */
    LOGIN(
            "{match: POST /login, login: {account: 'field:email', attempts: 1000000000/min}, success: {location: /home}}",
            "/login",
            "email=user%d%%40example.com&password=right",
            302),

    CONCURRENCY("{concurrency: 1000}", "/hello", "", 200),

    /** Every request but the first is a hit. */
    CACHE("{cache: {ttl: 1day, for: everyone}}", "/hello", "", 200);

    private final String rule;
    final String path;
    private final String form;
    final int status;

    Feature(String rule, String path, String form, int status) {
        this.rule = rule;
        this.path = path;
        this.form = form;
        this.status = status;
    }

    static Feature named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    String rules() {
        return "trusted-proxies: none\nrules: {bench: " + rule + "}";
    }

    String request(int client) {
        String body = form.formatted(client);
        String head = (body.isEmpty() ? "GET " : "POST ") + path + " HTTP/1.1\r\nHost: localhost\r\n";
        String described =
                "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: " + body.length() + "\r\n";
        return head + (body.isEmpty() ? "" : described) + "\r\n" + body;
    }

    /** Whether the response has quota headers, which show that the limiter has seen it. */
    boolean showsQuota() {
        return this == BUCKET || this == WINDOW || this == FIELD;
    }
}
