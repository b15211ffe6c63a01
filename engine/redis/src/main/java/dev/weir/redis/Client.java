package dev.weir.redis;

import java.util.concurrent.Executor;
import org.redisson.api.RedissonClient;

/** A way to Redis: Weir's own client or the application's. It runs calls on the thread that should make them. */
interface Client extends Executor, AutoCloseable {

    /** Connects if it hasn't yet. */
    RedissonClient connect();

    @Override
    void close();

    /** The application's, which stays open. */
    record Borrowed(RedissonClient redisson) implements Client {
        @Override
        public RedissonClient connect() {
            return redisson;
        }

        @Override
        public void execute(Runnable call) {
            call.run();
        }

        @Override
        public void close() {}
    }
}
