package dev.weir.servertests;

import dev.weir.redis.RedisServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;

class TwoNodesOnRedisIT extends TwoNodes {
    @AutoClose
    private RedisServer counters;

    @AutoClose
    private RedisServer responses;

    @BeforeAll
    void startAll() throws Exception {
        counters = RedisServer.start();
        responses = RedisServer.start();
        start();
    }

    @Override
    String store(int node) {
        return "redis: '" + counters.url() + "'";
    }

    @Override
    String cacheStore(int node) {
        return "redis: '" + responses.url() + "'";
    }
}
