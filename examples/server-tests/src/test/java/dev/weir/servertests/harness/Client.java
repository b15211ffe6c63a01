package dev.weir.servertests.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Someone behind a proxy on loopback: an address, which is only ever header text, and the headers that they send. */
public record Client(int port, Map<String, String> headers) {
    public static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static final String FORM = "application/x-www-form-urlencoded";

    private static final String FORWARDED_FOR = "X-Forwarded-For";
    private static final AtomicInteger ADDRESSES = new AtomicInteger();

    /** A client whose address no other has, so that tests can share a rule. */
    public static Client of(Server server) {
        return new Client(server.port(), Map.of()).elsewhere();
    }

    /** The same headers from a new address. */
    public Client elsewhere() {
        int number = ADDRESSES.incrementAndGet();
        return from("198.18." + number / 256 + "." + number % 256);
    }

    public Client from(String forwardedFor) {
        return with(FORWARDED_FOR, forwardedFor);
    }

    public String address() {
        return headers.get(FORWARDED_FOR);
    }

    public Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(port, more);
    }

    public Client basic(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    /** Keeps the cookie that a response set, if it set one. */
    public Client withCookieOf(Answer answer) {
        String cookie = answer.header("Set-Cookie");
        return cookie == null ? this : with("Cookie", cookie.split(";", 2)[0]);
    }

    public HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + Server.HOST + ":" + port + path))
                .timeout(Await.PATIENCE);
        headers.forEach(request::header);
        return request;
    }

    public Answer get(String path) {
        return getLater(path).join();
    }

    public CompletableFuture<Answer> getLater(String path) {
        return send(request(path));
    }

    public Answer post(String path, String form) {
        return postLater(path, form).join();
    }

    public CompletableFuture<Answer> postLater(String path, String form) {
        return send(with("Content-Type", FORM).request(path).POST(BodyPublishers.ofString(form)));
    }

    public Answer send(String method, String path) {
        return send(method, path, BodyPublishers.noBody());
    }

    public Answer send(String method, String path, BodyPublisher body) {
        return send(request(path).method(method, body)).join();
    }

    private static CompletableFuture<Answer> send(HttpRequest.Builder request) {
        CompletableFuture<HttpResponse<String>> response = HTTP.sendAsync(request.build(), BodyHandlers.ofString());
        return response.thenApply(Answer::of);
    }

    /** The statuses of so many GETs, one after the other. */
    public List<Integer> statuses(int times, String path) {
        List<Integer> statuses = new ArrayList<>();
        while (statuses.size() < times) {
            statuses.add(get(path).status());
        }
        return statuses;
    }

    /** Sends a request line and more header lines byte for byte, which a client library would refuse or tidy up. */
    public Answer raw(String requestLine, String... lines) throws IOException {
        return rawFrom(Server.HOST, requestLine, lines);
    }

    /** The same from another loopback address. */
    public Answer rawFrom(String peer, String requestLine, String... lines) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port, InetAddress.getAllByName(peer)[0], 0)) {
            socket.setSoTimeout((int) Await.PATIENCE.toMillis());
            socket.getOutputStream().write(head(requestLine, lines).getBytes(ISO_8859_1));
            return Answer.parse(new String(socket.getInputStream().readAllBytes(), ISO_8859_1));
        }
    }

    String head(String requestLine, String... lines) {
        List<String> head = new ArrayList<>(List.of(requestLine, "Connection: close"));
        head.addAll(List.of(lines));
        with("Host", headers.getOrDefault("Host", "localhost"))
                .headers
                .forEach((name, value) -> head.add(name + ": " + value));
        return String.join("\r\n", head) + "\r\n\r\n";
    }
}
