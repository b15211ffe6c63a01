package dev.weir.tomcat;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.catalina.connector.InputBuffer;
import org.apache.catalina.connector.Request;
import org.apache.coyote.ActionCode;

/**
 * Puts a body that has been read back into Tomcat's own buffer, as if it had just arrived in one piece. So Tomcat
 * itself decodes and parses it, with its own limits, and drops it when it recycles the request.
 *
 * <p>Only the connection knows better, and would tell a {@code ReadListener} that there is nothing to read. So this
 * answers in its place for as long as bytes are left.
 */
final class Replay extends StandIn {
    private final InputBuffer input;
    private final ByteBuffer body;

    private Replay(Request request, ByteBuffer bytes) {
        super(request);
        input = Internals.inputOf(request);
        // Tomcat's decoders need the array, which a read-only buffer hides.
        body = ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
    }

    static void start(Request request, ByteBuffer bytes) {
        Replay replay = new Replay(request, bytes);
        replay.input.setByteBuffer(replay.body);
        replay.install();
    }

    @Override
    public void action(ActionCode code, Object parameter) {
        if (code == ActionCode.REQUEST_BODY_FULLY_READ && hasBytes()) {
            ((AtomicBoolean) parameter).set(false);
        } else if (code == ActionCode.NB_READ_INTEREST && hasBytes()) {
            ((AtomicBoolean) parameter).set(true);
        } else if (code == ActionCode.AVAILABLE && hasBytes()) {
            request.getCoyoteRequest().setAvailable(body.remaining());
        } else {
            next.action(code, parameter);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Tomcat has moved on if it holds another buffer, whatever is in that.
    private boolean hasBytes() {
        return input.getByteBuffer() == body && body.hasRemaining();
    }
}
