package dev.weir.jmh.contender;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DelayLineTest {

    @Test
    void holdsAReplyBackAndKeepsItWhole() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Duration delay = Duration.ofMillis(100);
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                DelayLine line = new DelayLine(new InetSocketAddress(loopback, server.getLocalPort()), delay);
                Socket client = new Socket(loopback, line.port());
                Socket served = server.accept()) {
            client.getOutputStream().write(1);
            assertThat(served.getInputStream().read()).isOne();

            long sent = System.nanoTime();
            served.getOutputStream().write(2);
            served.getOutputStream().write(3);

            assertThat(client.getInputStream().readNBytes(2)).containsExactly(2, 3);
            assertThat(System.nanoTime() - sent).isGreaterThanOrEqualTo(delay.toNanos());
        }
    }
}
