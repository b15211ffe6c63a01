package dev.weir.jetty;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.weir.request.BodySink;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.Trailers;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/** A request's body, read ahead of the application. What was taken comes first, and then Jetty's own end of it. */
final class Body {
    private final Request request;
    private final Queue<Content.Chunk> ahead = new ConcurrentLinkedQueue<>();
    private @Nullable Boolean present;

    Body(Request request) {
        this.request = request;
    }

    /** For a stream that announces no length. Only a look shows whether it ended with its head. */
    boolean isPresent() {
        if (present == null) {
            Content.Chunk first = request.read();
            present = first == null || first.hasRemaining() || !first.isLast() || Content.Chunk.isFailure(first);
            if (first != null && first.hasRemaining()) {
                keep(BufferUtil.copy(first.getByteBuffer()));
                first.release();
            } else if (first instanceof Trailers) {
                ahead.add(first);
            } else if (first != null) {
                first.release();
            }
        }
        return present;
    }

    /** Reads on Jetty's workers, because the engine parses the body on the thread that completes the future. */
    CompletableFuture<Void> readInto(BodySink sink) {
        Reading reading = new Reading(sink);
        reading.onWorker();
        return reading.done;
    }

    Content.@Nullable Chunk read() {
        Content.Chunk chunk = ahead.poll();
        return chunk == null ? request.read() : chunk;
    }

    void demand(Runnable reader) {
        if (ahead.isEmpty()) {
            request.demand(reader);
        } else {
            request.getContext().execute(reader);
        }
    }

    void discard() {
        ahead.clear();
    }

    /** The empty releaser makes a chunk that Jetty's multipart parser can retain. */
    private void keep(ByteBuffer bytes) {
        if (bytes.hasRemaining()) {
            ahead.add(Content.Chunk.from(bytes, false, () -> {}));
        }
    }

    private final class Reading {
        private final BodySink sink;
        private final CompletableFuture<Void> done = new CompletableFuture<>();
        private Scheduler.@Nullable Task deadline;
        private boolean over;

        Reading(BodySink sink) {
            this.sink = sink;
        }

        void onWorker() {
            try {
                request.getContext().execute(this::run);
            } catch (RuntimeException rejected) {
                end(rejected);
            }
        }

        private void run() {
            try {
                drain();
            } catch (RuntimeException e) {
                end(e);
            }
        }

        private void drain() {
            for (Content.Chunk chunk = next(); chunk != null; chunk = next()) {
                if (Content.Chunk.isFailure(chunk, true)) {
                    end(chunk.getFailure());
                    return;
                }
                // Any other failure is an idle time-out, which may have begun in a delay. The deadline stands for it.
                boolean wanted = !chunk.hasRemaining() || sink.accept(chunk.getByteBuffer());
                chunk.release();
                if (!wanted || chunk.isLast()) {
                    keep(sink.bytes());
                    if (chunk instanceof Trailers) {
                        ahead.add(chunk);
                    }
                    end(null);
                    return;
                }
            }
            awaitMore();
        }

        /** Synchronized with {@link #expire}, in which Jetty reads too. */
        private synchronized Content.@Nullable Chunk next() {
            return read();
        }

        private synchronized void awaitMore() {
            if (deadline == null) {
                deadline = request.getComponents().getScheduler().schedule(this::expire, sink.timeLeft(), MICROSECONDS);
            }
            request.demand(this::onWorker);
        }

        /** Only a failure withdraws a demand, and Jetty can't end a request in good order while one stands. */
        private synchronized void expire() {
            if (!over) {
                sink.timedOut();
                request.fail(new TimeoutException("the request's body came too slowly"));
            }
        }

        private void end(@Nullable Throwable failure) {
            synchronized (this) {
                over = true;
                if (deadline != null) {
                    deadline.cancel();
                }
            }
            if (failure == null) {
                done.complete(null);
            } else {
                done.completeExceptionally(failure);
            }
        }
    }
}
