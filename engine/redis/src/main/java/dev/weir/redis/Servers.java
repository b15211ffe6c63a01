package dev.weir.redis;

import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.redisson.config.BaseConfig;
import org.redisson.config.BaseMasterSlaveServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;
import org.redisson.config.SubscriptionMode;

/** Where Redis is and how to log in, as the rules file says. */
final class Servers {
    static final List<String> SETTINGS =
            List.of("url", "sentinel", "cluster", "username", "password", "database", "tls");

    private static final int PORT = 6379;
    private static final int SENTINEL_PORT = 26_379;
    private static final int IDLE_CONNECTIONS = 2;
    private static final int MAX_CONNECTIONS = 32;
    private static final int CONNECT_MILLIS = 3000;
    private static final int SCAN_MILLIS = 1000;
    private static final Duration RECONNECT_DELAY = Duration.ofMillis(250);

    private final List<RedisUrl> urls;
    private final boolean cluster;
    private final Optional<String> master;
    private final Login login;
    private final Login sentinelLogin;
    private final int database;
    private final Tls tls;

    /** Reads a URL that stands alone. */
    Servers(Setting url) {
        this(url, Optional.empty(), Optional.empty(), false);
    }

    static Servers read(Block redis) {
        if (Stream.of("url", "sentinel", "cluster")
                        .flatMap(name -> redis.get(name).stream())
                        .count()
                != 1) {
            throw redis.error("expected exactly one of url, sentinel, cluster");
        }
        Optional<Block> sentinel = redis.get("sentinel").map(s -> s.block("master", "nodes", "username", "password"));
        Setting addresses = sentinel.map(block -> block.require("nodes"))
                .or(() -> redis.get("cluster"))
                .orElseGet(() -> redis.require("url"));
        return new Servers(
                addresses, Optional.of(redis), sentinel, redis.get("cluster").isPresent());
    }

    private Servers(Setting addresses, Optional<Block> redis, Optional<Block> sentinel, boolean cluster) {
        this.cluster = cluster;
        Optional<Setting> tlsBlock = redis.flatMap(block -> block.get("tls"));
        int port = sentinel.isPresent() ? SENTINEL_PORT : PORT;
        urls = (cluster || sentinel.isPresent() ? addresses.nonEmptyList() : List.of(addresses))
                .stream()
                        .map(item -> item.as(text -> RedisUrl.parse(text, tlsBlock.isPresent(), port)))
                        .toList();
        if (urls.stream().anyMatch(url -> !url.tls())
                && (tlsBlock.isPresent() || urls.stream().anyMatch(RedisUrl::tls))) {
            throw addresses.error("with TLS, every address begins with rediss://");
        }
        tls = tlsBlock.map(Tls::read).orElse(Tls.USUAL);
        master = sentinel.map(block -> block.require("master").text());
        login = Login.read(redis, sentinel.isPresent() ? List.of() : urls, addresses);
        sentinelLogin = Login.read(sentinel, sentinel.isPresent() ? urls : List.of(), addresses);
        Optional<Integer> number = redis.flatMap(block -> block.get("database")).map(s -> (int) s.number(0, 99_999));
        database = one("database", number, urls, RedisUrl::database, addresses).orElse(0);
        if (cluster && database != 0) {
            throw addresses.error("a cluster has only database 0");
        }
    }

    /** The value that a setting and the URLs agree on. */
    private static <T> Optional<T> one(
            String name, Optional<T> set, List<RedisUrl> urls, Function<RedisUrl, @Nullable T> part, Setting place) {
        List<T> values = Stream.concat(set.stream(), urls.stream().map(part).filter(Objects::nonNull))
                .distinct()
                .toList();
        if (values.size() > 1) {
            throw place.error("the " + name + " is given twice, and differs; keep one");
        }
        return values.stream().findFirst();
    }

    Config config(Duration replyTimeout) {
        Config config = new Config()
                .setUsername(login.username.orElse(null))
                .setPassword(login.password.orElse(null))
                .setTcpKeepAlive(true);
        tls.applyTo(config);
        String[] addresses = urls.stream().map(RedisUrl::toString).toArray(String[]::new);
        BaseConfig<?> servers;
        if (cluster) {
            servers = mastersOnly(config.useClusterServers()
                    .addNodeAddress(addresses)
                    .setScanInterval(SCAN_MILLIS)
                    .setCheckSlotsCoverage(false));
        } else if (master.isPresent()) {
            if (login.password.isEmpty() && sentinelLogin.password.isPresent()) {
                // Redisson logs in to Sentinel only if it does to the master, whose open default user takes any
                // password.
                config.setUsername("default").setPassword("none");
            }
            servers = mastersOnly(config.useSentinelServers()
                    .addSentinelAddress(addresses)
                    .setMasterName(master.get())
                    .setSentinelUsername(sentinelLogin.username.orElse(null))
                    .setSentinelPassword(sentinelLogin.password.orElse(null))
                    .setDatabase(database)
                    .setScanInterval(SCAN_MILLIS)
                    .setCheckSentinelsList(false));
        } else {
            servers = config.useSingleServer()
                    .setAddress(addresses[0])
                    .setDatabase(database)
                    .setConnectionMinimumIdleSize(IDLE_CONNECTIONS)
                    .setConnectionPoolSize(MAX_CONNECTIONS)
                    .setSubscriptionConnectionMinimumIdleSize(0);
        }
        servers.setRetryAttempts(0);
        servers.setTimeout((int) replyTimeout.toMillis());
        servers.setConnectTimeout(CONNECT_MILLIS);
        servers.setReconnectionDelay(new ConstantDelay(RECONNECT_DELAY));
        return config;
    }

    private static BaseConfig<?> mastersOnly(BaseMasterSlaveServersConfig<?> servers) {
        servers.setReadMode(ReadMode.MASTER);
        servers.setSubscriptionMode(SubscriptionMode.MASTER);
        servers.setMasterConnectionMinimumIdleSize(IDLE_CONNECTIONS);
        servers.setMasterConnectionPoolSize(MAX_CONNECTIONS);
        servers.setSlaveConnectionMinimumIdleSize(0);
        servers.setSubscriptionConnectionMinimumIdleSize(0);
        return servers;
    }

    String addresses() {
        return urls.stream().map(url -> url.host() + ':' + url.port()).collect(Collectors.joining(", "));
    }

    boolean lacksClientCertificate() {
        return urls.get(0).tls() && tls.identity().isEmpty();
    }

    List<String> passwords() {
        return Stream.concat(login.password.stream(), sentinelLogin.password.stream())
                .toList();
    }

    private record Login(Optional<String> username, Optional<String> password) {
        static Login read(Optional<Block> block, List<RedisUrl> urls, Setting place) {
            Login login = new Login(
                    one("username", text(block, "username"), urls, RedisUrl::username, place),
                    one("password", text(block, "password"), urls, RedisUrl::password, place));
            if (login.username.isPresent() && login.password.isEmpty()) {
                throw place.error("a username needs a password");
            }
            return login;
        }

        /** Empty counts as absent, so that {@code ${NAME:-}} works. */
        private static Optional<String> text(Optional<Block> block, String name) {
            return block.flatMap(b -> b.get(name)).map(Setting::textOrEmpty).filter(text -> !text.isEmpty());
        }
    }
}
