package dev.weir.redis;

import dev.weir.time.Crew;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.ByteArrayCodec;

/**
 * A Redisson client on threads of Weir's own. Nothing of Netty runs on a caller's thread, where its thread-locals would
 * keep a redeployed application's classes alive.
 */
final class OwnClient implements Client {
    private static final long STOP_SECONDS = 5;

    private final Servers servers;
    private final Duration replyTimeout;
    private final Crew crew = new Crew("weir-redis", FastThreadLocalThread::new);
    private final ExecutorService tasks = Executors.newSingleThreadExecutor(crew);
    private volatile @Nullable EventLoopGroup loop;
    private volatile @Nullable RedissonClient redisson;

    OwnClient(Servers servers, Duration replyTimeout) {
        this.servers = servers;
        this.replyTimeout = replyTimeout;
    }

    @Override
    @SuppressWarnings("deprecation") // its successor is missing from Netty 4.1, which an application may have chosen
    public RedissonClient connect() {
        if (loop == null) {
            // One thread is plenty for batches, and a call made on it needs no further hand-over.
            loop = new io.netty.channel.nio.NioEventLoopGroup(1, crew);
        }
        if (redisson == null) {
            redisson = Redisson.create(servers.config(replyTimeout)
                    .setCodec(ByteArrayCodec.INSTANCE)
                    .setEventLoopGroup(loop)
                    .setExecutor(tasks));
        }
        return redisson;
    }

    @Override
    public void execute(Runnable call) {
        EventLoop thread = Objects.requireNonNull(loop).next();
        if (thread.inEventLoop()) {
            // The next batch leaves before the callers of the last one are woken.
            call.run();
        } else {
            thread.execute(call);
        }
    }

    @Override
    public void close() {
        Thread closer = new Thread(this::shutDown, "weir-redis-close");
        closer.start();
        try {
            closer.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void shutDown() {
        try {
            if (redisson != null) {
                redisson.shutdown(0, STOP_SECONDS, TimeUnit.SECONDS);
            }
        } finally {
            tasks.shutdownNow();
            if (loop != null) {
                loop.shutdownGracefully(0, STOP_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
                awaitThreads();
            }
        }
    }

    private void awaitThreads() {
        crew.join();
        try {
            // Netty announces a shutdown on a thread of its own, which lingers for a second.
            GlobalEventExecutor.INSTANCE.execute(() -> {});
            GlobalEventExecutor.INSTANCE.awaitInactivity(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
