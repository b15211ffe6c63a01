package dev.weir.jmh.server;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** One address, which makes its request on the calling thread over a {@link Wire}. */
final class Client {
    private static final int STATUS_AT = "HTTP/1.1 ".length();

    final String address;
    final ByteBuffer request;
    final ByteBuffer response = ByteBuffer.allocate(1024);
    private final Wire wire;

    Client(Site site, int number) throws IOException {
        address = "10." + (number >>> 16) + "." + ((number >>> 8) & 255) + "." + (number & 255);
        request = ByteBuffer.wrap(site.feature.request(number).getBytes(StandardCharsets.US_ASCII));
        wire = site.connect(address);
    }

    /** Returns the status. */
    int send() throws IOException {
        request.rewind();
        response.clear();
        if (!wire.carry(this)) {
            throw new IOException("the server has closed the connection, after: " + text());
        }
        int status = 0;
        for (int i = STATUS_AT; i < STATUS_AT + 3; i++) {
            status = 10 * status + response.get(i) - '0';
        }
        return status;
    }

    /** The last response. */
    String text() {
        return new String(response.array(), 0, response.position(), StandardCharsets.US_ASCII);
    }

    /** Stands where a socket would. The server still parses each request and writes its response. */
    interface Wire {

        /** Returns once the response is whole, and tells whether the connection stays open. */
        boolean carry(Client client) throws IOException;
    }
}
