package dev.weir.tomcat;

import dev.weir.filter.ServletView;
import dev.weir.request.BodySink;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.catalina.connector.Request;

/** Tomcat's request as the engine sees it, with its body. */
final class TomcatView extends ServletView {
    private final Request request;
    private boolean consumed;

    TomcatView(Request request) {
        super(request, pathOf(request));
        this.request = request;
    }

    /** Unlike the decoded URI, the mapped path includes a welcome file. */
    private static String pathOf(Request request) {
        return request.getWrapper() == null
                ? request.getDecodedRequestURI()
                : request.getContext().getPath().concat(pathIn(request));
    }

    @Override
    public boolean hasBody() {
        long length = request.getContentLengthLong();
        if (length >= 0) {
            return length > 0;
        }
        return header("Transfer-Encoding") != null
                || (request.getProtocol().equals("HTTP/2.0")
                        && (!request.isFinished() || request.getCoyoteRequest().getBytesRead() > 0));
    }

    @Override
    public CompletableFuture<Void> readBody(BodySink sink) {
        try {
            if (hasBody() && new Upload(request, sink).read()) {
                consumed =
                        request.getCoyoteRequest().getBytesRead() > sink.bytes().remaining();
                Replay.start(request, sink.bytes());
            }
            return CompletableFuture.completedFuture(null);
        } catch (IOException abort) {
            return CompletableFuture.failedFuture(abort);
        }
    }

    /** A valve in front has had the form parsed if Tomcat has read more of it than Weir got. */
    @Override
    public List<String> consumedParameters(String name) {
        try {
            String[] values = consumed ? request.getParameterValues(name) : null;
            return values == null ? List.of() : List.of(values);
        } catch (IllegalStateException malformed) {
            return List.of();
        }
    }
}
