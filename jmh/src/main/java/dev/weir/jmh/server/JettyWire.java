package dev.weir.jmh.server;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.ByteArrayEndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/** The end point under one of Jetty's connections. */
@SuppressWarnings("NullAway.Init") // Jetty reads and writes only within carry
final class JettyWire extends ByteArrayEndPoint implements Client.Wire {
    private final InetSocketAddress address;
    private Client client;
    private volatile boolean idle;

    private JettyWire(InetAddress address) {
        this.address = new InetSocketAddress(address, 0);
    }

    static JettyWire connect(Connector connector, InetAddress address) {
        JettyWire wire = new JettyWire(address);
        wire.setConnection(connector.getDefaultConnectionFactory().newConnection(connector, wire));
        wire.getConnection().onOpen();
        return wire;
    }

    @Override
    public boolean carry(Client client) {
        this.client = client;
        idle = false;
        ((AbstractConnection) getConnection()).onFillable();
        // Jetty may finish on a thread of its own.
        while (!idle) {
            if (isOutputShutdown()) {
                return false;
            }
            Thread.onSpinWait();
        }
        return true;
    }

    @Override
    public SocketAddress getRemoteSocketAddress() {
        return address;
    }

    @Override
    public int fill(ByteBuffer buffer) {
        return BufferUtil.append(buffer, client.request);
    }

    @Override
    public boolean flush(ByteBuffer... buffers) {
        for (ByteBuffer buffer : buffers) {
            client.response.put(buffer);
        }
        return true;
    }

    @Override
    public void fillInterested(Callback callback) {
        idle = true;
    }
}
