package dev.weir.servertests.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Server;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;

/** Keep-alive HTTP/1.1 for one thread. The JDK's client costs more CPU than the servers, and hides failures by retrying. */
final class Connection implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 60_000;

    /** Less than the servers allow, or one could close the connection just as a request goes out. */
    private static final int IDLE_MILLIS = 10_000;

    final Server server;
    private Socket socket;
    private InputStream in;
    private long used;

    Connection(Server server) {
        this.server = server;
    }

    Answer get(String address, String target) throws IOException {
        return get(address, target, "");
    }

    /** Each of {@code lines} ends with CRLF. */
    Answer get(String address, String target, String lines) throws IOException {
        begin("GET", address, target, lines, "");
        return answer();
    }

    Answer post(String address, String target, String form) throws IOException {
        beginPost(address, target, form.length(), form);
        return answer();
    }

    void beginPost(String address, String target, int length, String start) throws IOException {
        String lines = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: " + length + "\r\n";
        begin("POST", address, target, lines, start);
    }

    void begin(String method, String address, String target, String lines, String body) throws IOException {
        if (socket == null || System.currentTimeMillis() - used > IDLE_MILLIS) {
            close();
            socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.setTcpNoDelay(true);
            socket.setSoLinger(true, 0);
            in = new BufferedInputStream(socket.getInputStream());
        }
        used = System.currentTimeMillis();
        send(method + " " + target + " HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: " + address + "\r\n" + lines
                + "\r\n" + body);
    }

    void send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    Answer answer() throws IOException {
        int status = Integer.parseInt(line().substring(9, 12));
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            headers.put(line.substring(0, colon), line.substring(colon + 1).trim());
        }
        Answer answer = new Answer(status, headers, body(headers));
        if ("close".equals(headers.get("Connection"))) {
            close();
        }
        return answer;
    }

    private String body(Map<String, String> headers) throws IOException {
        if (headers.containsKey("Content-Length")) {
            return text(Integer.parseInt(headers.get("Content-Length")));
        }
        if (!headers.containsKey("Transfer-Encoding")) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
        StringBuilder body = new StringBuilder();
        for (int size = -1; size != 0; line()) {
            size = Integer.parseInt(line(), 16);
            body.append(text(size));
        }
        return body.toString();
    }

    private String text(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException("the body is cut short");
        }
        return new String(bytes, ISO_8859_1);
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().trim();
    }

    /** Resets the connection. The next request opens another. */
    @Override
    public void close() throws IOException {
        if (socket != null) {
            socket.close();
            socket = null;
        }
    }
}
