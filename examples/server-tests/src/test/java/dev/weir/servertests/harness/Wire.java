package dev.weir.servertests.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;

/** One HTTP/1.1 request on a connection of its own, for a client that stalls, waits or leaves. */
public final class Wire implements AutoCloseable {
    private final Socket socket;

    /** Sends the head. */
    public Wire(Client client, String method, String path, String... lines) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), client.port());
        socket.setSoTimeout((int) Await.PATIENCE.toMillis());
        send(client.head(method + " " + path + " HTTP/1.1", lines));
    }

    public void send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    /** False if the server has closed the connection. */
    public boolean trySend(String text) {
        try {
            send(text);
            return true;
        } catch (IOException closed) {
            return false;
        }
    }

    public boolean isAnswered() {
        try {
            return socket.getInputStream().available() > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the final status. */
    public int status() throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1), 64)
                .lines()
                .filter(line -> line.matches("HTTP/1.1 [2-5].*"))
                .map(line -> Integer.parseInt(line.substring(9, 12)))
                .findFirst()
                .orElseThrow(() -> new IOException("the server closed the connection without an answer"));
    }

    /** Resets the connection. */
    @Override
    public void close() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }
}
