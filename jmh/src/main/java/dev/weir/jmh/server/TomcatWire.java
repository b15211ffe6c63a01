package dev.weir.jmh.server;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.CompletionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.ApplicationBufferHandler;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.SSLSupport;
import org.apache.tomcat.util.net.SendfileDataBase;
import org.apache.tomcat.util.net.SendfileState;
import org.apache.tomcat.util.net.SocketBufferHandler;
import org.apache.tomcat.util.net.SocketEvent;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/** The socket under one of Tomcat's HTTP processors. A thread's clients share it, as they would share a processor. */
@SuppressWarnings("NullAway.Init") // Tomcat reads and writes only within carry
final class TomcatWire extends SocketWrapperBase<NioChannel> implements Client.Wire {
    private static final int BUFFER = 8192;

    private final Http11Processor processor;
    private Client client;

    TomcatWire(AbstractHttp11Protocol<?> protocol) {
        super(null, new NioEndpoint());
        socketBufferHandler = new SocketBufferHandler(BUFFER, BUFFER, false);
        processor = new Http11Processor(protocol, protocol.getAdapter());
    }

    @Override
    public boolean carry(Client client) throws IOException {
        this.client = client;
        remoteAddr = client.address;
        SocketState state = processor.process(this, SocketEvent.OPEN_READ);
        processor.recycle();
        return state == SocketState.OPEN;
    }

    @Override
    public int read(boolean block, ByteBuffer to) {
        int length = client.request.remaining();
        to.put(client.request);
        return length;
    }

    @Override
    public int read(boolean block, byte[] bytes, int offset, int length) {
        return read(block, ByteBuffer.wrap(bytes, offset, length));
    }

    @Override
    public boolean isReadyForRead() {
        return client.request.hasRemaining();
    }

    @Override
    protected void doWrite(boolean block, ByteBuffer from) {
        client.response.put(from);
    }

    @Override
    protected boolean flushNonBlocking() {
        return false;
    }

    // No benchmark's request needs the rest.

    @Override
    protected void populateRemoteHost() {}

    @Override
    protected void populateRemoteAddr() {}

    @Override
    protected void populateRemotePort() {}

    @Override
    protected void populateLocalName() {}

    @Override
    protected void populateLocalAddr() {}

    @Override
    protected void populateLocalPort() {}

    @Override
    protected void doClose() {}

    @Override
    public void setAppReadBufHandler(ApplicationBufferHandler handler) {}

    @Override
    public void registerReadInterest() {}

    @Override
    public void registerWriteInterest() {}

    @Override
    public void doClientAuth(SSLSupport support) {}

    @Override
    public @Nullable SSLSupport getSslSupport() {
        return null;
    }

    @Override
    public SendfileDataBase createSendfileData(String file, long position, long length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public SendfileState processSendfile(SendfileDataBase data) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected <A> OperationState<A> newOperationState(
            boolean read,
            ByteBuffer[] buffers,
            int offset,
            int length,
            BlockingMode block,
            long timeout,
            TimeUnit unit,
            A attachment,
            CompletionCheck check,
            CompletionHandler<Long, ? super A> handler,
            Semaphore semaphore,
            VectoredIOCompletionHandler<A> completion) {
        throw new UnsupportedOperationException();
    }
}
