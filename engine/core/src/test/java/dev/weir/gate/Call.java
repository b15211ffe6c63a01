package dev.weir.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.request.BodySink;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** A request as an adapter would present it. */
public class Call implements Request, Identity {
    private final String method;
    private final String path;
    private final String query;
    private final Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> facts =
            new HashMap<>(Map.of("scheme", "http", "host", "shop.test", "port", "80", "peer", "127.0.0.1"));

    private byte[] body;
    private boolean bodyWasRead;

    /** Takes a line such as {@code GET /search?q=tea}. */
    public Call(String line) {
        String[] parts = line.split("[ ?]", 3);
        method = parts[0];
        path = parts[1];
        query = parts.length > 2 ? parts[2] : null;
    }

    protected Call(String method, URI url) {
        this.method = method;
        path = url.getRawPath();
        query = url.getRawQuery();
        facts.put("scheme", url.getScheme());
        facts.put("host", url.getHost());
        facts.put("port", String.valueOf(url.getPort() < 0 ? 80 : url.getPort()));
        facts.put("path", url.getPath().replaceAll(";[^/]*", ""));
    }

    public static Call get(String target) {
        return new Call("GET " + target);
    }

    public Call from(String peer) {
        return with("peer", peer);
    }

    /** Sets host, path (as routed), certificate, user, role, session, cookie:NAME or attribute:NAME. */
    public Call with(String fact, String value) {
        facts.put(fact, value);
        return this;
    }

    public Call withForm(String form) {
        return withBody(form)
                .withHeader("Content-Type", "application/x-www-form-urlencoded")
                .withHeader("Content-Length", String.valueOf(body.length));
    }

    /** With no header that says so, as over HTTP/2. */
    public Call withBody(String text) {
        body = text.getBytes(UTF_8);
        return this;
    }

    public boolean bodyWasRead() {
        return bodyWasRead;
    }

    @Override
    public boolean hasBody() {
        return body != null;
    }

    @Override
    public CompletableFuture<Void> readBody(BodySink sink) {
        bodyWasRead = true;
        sink.accept(ByteBuffer.wrap(body));
        return CompletableFuture.completedFuture(null);
    }

    public Call withHeader(String name, String value) {
        headers.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
        return this;
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public String scheme() {
        return facts.get("scheme");
    }

    @Override
    public int port() {
        return Integer.parseInt(facts.get("port"));
    }

    @Override
    public String rawPath() {
        return path;
    }

    @Override
    public boolean hasClientCertificate() {
        return facts.containsKey("certificate");
    }

    @Override
    public String host() {
        return facts.get("host");
    }

    @Override
    public String path() {
        return facts.getOrDefault("path", path);
    }

    @Override
    public String query() {
        return query;
    }

    @Override
    public String remoteAddress() {
        return facts.get("peer");
    }

    @Override
    public String header(String name) {
        return headers(name).stream().findFirst().orElse(null);
    }

    @Override
    public List<String> headers(String name) {
        return headers.getOrDefault(name, List.of());
    }

    @Override
    public List<String> headerNames() {
        return List.copyOf(headers.keySet());
    }

    @Override
    public String cookie(String name) {
        return facts.get("cookie:" + name);
    }

    @Override
    public String user() {
        return facts.get("user");
    }

    @Override
    public boolean hasRole(String role) {
        return role.equals(facts.get("role"));
    }

    @Override
    public String session() {
        return facts.get("session");
    }

    @Override
    public Object attribute(String name) {
        return facts.get("attribute:" + name);
    }
}
