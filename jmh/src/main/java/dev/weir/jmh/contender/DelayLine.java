package dev.weir.jmh.contender;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A TCP relay on loopback that holds each reply back. As on a long cable, one reply doesn't wait for another. */
final class DelayLine implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    private final ExecutorService pumps = Executors.newCachedThreadPool();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final InetSocketAddress server;
    private final long nanos;

    DelayLine(InetSocketAddress server, Duration delay) throws IOException {
        this.server = server;
        nanos = delay.toNanos();
        run(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    private Void accept() throws IOException {
        while (true) {
            Socket near = listener.accept();
            run(() -> relay(near));
        }
    }

    private long relay(Socket near) throws IOException {
        try (near;
                Socket far = new Socket(server.getAddress(), server.getPort())) {
            near.setTcpNoDelay(true);
            far.setTcpNoDelay(true);
            run(() -> holdBack(far.getInputStream(), near.getOutputStream()));
            return near.getInputStream().transferTo(far.getOutputStream());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a write fails only when the client has gone
    private boolean holdBack(InputStream from, OutputStream to) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
            byte[] reply = Arrays.copyOf(buffer, length);
            timer.schedule(
                    () -> {
                        to.write(reply);
                        return true;
                    },
                    nanos,
                    TimeUnit.NANOSECONDS);
        }
        return true;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // each pump ends when its socket closes
    private void run(Callable<?> pump) {
        pumps.submit(pump);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        pumps.shutdownNow();
        timer.shutdownNow();
    }
}
