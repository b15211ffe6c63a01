package dev.weir.jmh.contender;

import dev.weir.Weir;
import io.github.bucket4j.redis.lettuce.Bucket4jLettuce;
import io.github.bucket4j.redis.redisson.Bucket4jRedisson;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.redisson.Redisson;
import org.redisson.api.RRateLimiter;
import org.redisson.api.RateType;
import org.redisson.config.Config;

/** The Redis that {@link OwnStores} names, or else a redis-server from the PATH. Each node has its own client. */
final class RedisDeployment extends Deployment {
    private static final Pattern COMMANDS = Pattern.compile("total_commands_processed:(\\d+)");
    private static final int DEFAULT_PORT = 6379;

    private final String url;
    private final RedisCommands<String, String> admin;

    RedisDeployment(Duration delay) throws IOException {
        String given = System.getenv(OwnStores.REDIS);
        String direct = given != null ? given : startServer();
        admin = resources.own(RedisClient.create(direct)).connect().sync();
        resources.onClose(this::deleteKeys);
        url = delay.isZero() ? direct : delayed(URI.create(direct), delay);
    }

    private String startServer() throws IOException {
        int port = freePort();
        Process redis = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
                .redirectErrorStream(true)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(redis::destroyForcibly));
        resources.onClose(redis::destroyForcibly);
        if (redis.inputReader().lines().noneMatch(line -> line.contains("Ready to accept"))) {
            throw new IOException("redis-server doesn't start");
        }
        return "redis://127.0.0.1:" + port;
    }

    private String delayed(URI redis, Duration delay) throws IOException {
        InetSocketAddress server =
                new InetSocketAddress(redis.getHost(), redis.getPort() < 0 ? DEFAULT_PORT : redis.getPort());
        int port = resources.own(new DelayLine(server, delay)).port();
        String user = redis.getRawUserInfo() == null ? "" : redis.getRawUserInfo() + "@";
        return redis.getScheme() + "://" + user + "127.0.0.1:" + port + redis.getRawPath();
    }

    private void deleteKeys() {
        String[] keys = ScanIterator.scan(
                        admin, ScanArgs.Builder.matches("*" + namespace + ":*").limit(1000))
                .stream()
                .toArray(String[]::new);
        if (keys.length > 0) {
            admin.unlink(keys);
        }
    }

    @Override
    String connect(int node, Weir.Builder builder) {
        builder.environment(Map.of("REDIS", url));
        return "{redis: '${REDIS}', timeout: " + timeout + "}";
    }

    /** Redis counts a script as one command, and each that the script runs as another. */
    @Override
    public OptionalLong commands() {
        Matcher count = COMMANDS.matcher(admin.info("stats"));
        return count.find() ? OptionalLong.of(Long.parseLong(count.group(1))) : OptionalLong.empty();
    }

    @Override
    Contender peer(int node, String name, Limit limit) {
        String prefix = namespace + ":";
        return switch (name) {
            case "bucket4j", "bucket4j-batching" -> {
                RedisCodec<String, byte[]> codec = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
                yield Buckets.inStore(
                        Bucket4jLettuce.casBasedBuilder(lettuce().connect(codec))
                                .build(),
                        prefix,
                        name,
                        limit);
            }
            case "bucket4j-redisson", "bucket4j-redisson-batching" ->
                Buckets.inStore(
                        Bucket4jRedisson.casBasedBuilder(redisson().getCommandExecutor())
                                .build(),
                        prefix,
                        name,
                        limit);
            case "rratelimiter" -> rRateLimiter(prefix, limit);
            case CONTROL -> control(prefix, limit.permits());
            default -> throw unknown(name, "bucket4j[-redisson][-batching], rratelimiter");
        };
    }

    private Contender rRateLimiter(String prefix, Limit limit) {
        Redisson redisson = redisson();
        Function<String, RRateLimiter> limiters = PerKey.of(key -> {
            RRateLimiter limiter = redisson.getRateLimiter(prefix + key);
            limiter.trySetRate(RateType.OVERALL, limit.permits(), limit.window());
            return limiter;
        });
        return key -> limiters.apply(key).tryAcquire();
    }

    private Contender control(String prefix, long permits) {
        RedisCommands<String, String> redis = lettuce().connect().sync();
        return key -> Long.parseLong(Objects.requireNonNullElse(redis.get(prefix + key), "0")) < permits
                && redis.incr(prefix + key) > 0;
    }

    private RedisClient lettuce() {
        return resources.own(RedisClient.create(url));
    }

    private Redisson redisson() {
        Config config = new Config();
        String database = URI.create(url).getPath().replace("/", "");
        config.useSingleServer().setAddress(url).setDatabase(database.isEmpty() ? 0 : Integer.parseInt(database));
        Redisson redisson = (Redisson) Redisson.create(config);
        resources.onClose(redisson::shutdown);
        return redisson;
    }
}
