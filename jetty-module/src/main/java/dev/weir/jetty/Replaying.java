package dev.weir.jetty;

import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** A request whose body still begins at its start after the rules have read it through the view. */
abstract class Replaying extends Request.Wrapper {
    final JettyView view;

    Replaying(Request request) {
        super(request);
        view = new JettyView(request);
    }

    @Override
    public Content.@Nullable Chunk read() {
        Body body = view.readAhead();
        return body == null ? super.read() : body.read();
    }

    @Override
    public void demand(Runnable reader) {
        Body body = view.readAhead();
        if (body == null) {
            super.demand(reader);
        } else {
            body.demand(reader);
        }
    }

    @Override
    public boolean consumeAvailable() {
        discardBody();
        return super.consumeAvailable();
    }

    @Override
    public void fail(Throwable failure) {
        discardBody();
        super.fail(failure);
    }

    private void discardBody() {
        Body body = view.readAhead();
        if (body != null) {
            body.discard();
        }
    }
}
