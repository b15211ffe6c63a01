package dev.weir.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Reading;
import dev.weir.algorithm.Window;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Node;
import dev.weir.store.OnFailure;
import dev.weir.store.shared.Item;
import dev.weir.store.shared.Operation;
import dev.weir.store.shared.Operation.Kind;
import dev.weir.time.SystemClock;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.redisson.Redisson;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.ByteArrayCodec;
import org.redisson.config.Config;

/** Holds decide.lua to the Java algorithms: the same operations at the same times give the same readings. */
class TwinTest {
    /** Runs the script as it ships, on the test's clock. That is decades ahead, so Redis expires nothing. */
    private static final String ON_OUR_CLOCK = """
            local real = redis
            local redis = {call = function(command, ...)
              if command == 'TIME' then return {ARGV[3], ARGV[4]} end
              return real.call(command, ...)
            end}
            """ + Script.DECIDE;

    private static final long START = SystemClock.micros(Instant.parse("2090-03-01T00:00:00Z"));
    private static final int SEEDS = Integer.getInteger("weir.seeds", 24);
    private static final List<String> ZONES =
            List.of("UTC", "Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu");

    private static RedisServer redis;
    private static RedissonClient client;

    private final Map<String, long[]> states = new HashMap<>();
    private final Map<String, Long> unsettledUntil = new HashMap<>();
    private final List<Item> charged = new ArrayList<>();
    private List<Counter> counters;
    private KeyNames names;
    private long now = START;
    private long latest;
    private int refusals;

    @BeforeAll
    static void start() {
        redis = RedisServer.start();
        Config config = new Config().setNettyThreads(1);
        config.useSingleServer().setAddress(redis.url()).setTimeout(60_000).setConnectionMinimumIdleSize(1);
        client = Redisson.create(config);
    }

    @AfterAll
    static void stop() {
        if (client != null) {
            client.shutdown();
            redis.close();
        }
    }

    @BeforeEach
    void empty() {
        redis.command("FLUSHALL");
        states.clear();
        unsettledUntil.clear();
        charged.clear();
        now = START;
        latest = START;
    }

    @ParameterizedTest
    @EnumSource
    void readsAsTheJavaDoes(Algorithm algorithm) {
        for (int seed = 0; seed < SEEDS; seed++) {
            empty();
            Random random = new Random(seed * 7919L + algorithm.toString().hashCode());
            Algorithm other = pick(random, List.of(Algorithm.values()));
            use(counter(0, algorithm, random), counter(1, other, random));
            Quota pace = counters.get(0).meters().get(0).quota();
            for (int call = 0; call < 120; call++) {
                now += step(pace, random);
                long doubt = random.nextLong(HOURS.toMicros(-10), HOURS.toMicros(10));
                List<Operation> batch = Stream.generate(() -> operation(random))
                        .limit(1 + random.nextInt(6))
                        .toList();
                compare(batch, now + doubt, "seed " + seed + ", call " + call);
            }
        }
        assertThat(refusals).isGreaterThan(500);
    }

    @Test
    void aLongLogReadsAsTheJavaDoesWhileItGrowsAndDrains() {
        use(counter(new Quota(Algorithm.SLIDING_LOG, 400, Window.of(Duration.ofSeconds(1)), 400, false)));
        Random random = new Random(1);
        for (int call = 0; call < 5000; call++) {
            now += random.nextInt(call / 700 % 2 == 0 ? 4000 : 30_000) + (random.nextInt(900) == 0 ? 900_000 : 0);
            List<Operation> batch = new ArrayList<>(List.of(charge(random.nextInt(200) == 0 ? 150 : 1)));
            if (random.nextInt(8) == 0 && !charged.isEmpty()) {
                batch.add(random.nextInt(2), refund(random, 500));
            }
            compare(batch, now, "call " + call);
        }
        assertThat(refusals).isGreaterThan(100);
        assertThat(Long.parseLong(redis.command("STRLEN", key()))).isLessThanOrEqualTo(32 + 2 * 401 * 16);
    }

    @Test
    void aLongLogCostsADecisionOnlyAFewSmallReads() {
        int permits = 4096;
        use(counter(new Quota(Algorithm.SLIDING_LOG, permits, Window.of(Duration.ofHours(1)), permits, false)));
        for (int i = 0; i < permits; i++) {
            now++;
            compare(List.of(charge(1)), now, "hit " + i);
        }
        assertThat(redis.command("STRLEN", key())).isEqualTo("" + (32 + permits * 16));
        now = START + HOURS.toMicros(1) + 1000;
        redis.command("CONFIG", "RESETSTAT");
        compare(List.of(charge(3000), charge(1)), now, "the last");
        String statistics = redis.command("INFO", "commandstats");
        assertThat(statistics).doesNotContain("cmdstat_set:").containsPattern("cmdstat_getrange:calls=[1-4]?\\d,");
    }

    @Test
    void aLongRosterReadsAsTheJavaDoes() {
        use(counter(Quota.of(Algorithm.DISTINCT, 100, Window.of(Duration.ofSeconds(1)))));
        Random random = new Random(2);
        for (int call = 0; call < 1500; call++) {
            now += random.nextInt(call / 300 % 2 == 0 ? 6000 : 60_000);
            compare(List.of(call % 9 == 8 ? refund(random, 50) : charge(random.nextInt(300))), now, "call " + call);
        }
        assertThat(refusals).isGreaterThan(100);
    }

    @Test
    void runningTotalsStayExact() {
        use(counter(new Quota(Algorithm.SLIDING_LOG, 1001, Window.of(Duration.ofSeconds(1)), 1001, false)));
        byte[] nearlyInexact = ByteBuffer.allocate(32)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(24, 0x1p53 - 2000)
                .array();
        client.getBucket(key(), ByteArrayCodec.INSTANCE).set(nearlyInexact);
        for (int call = 0; call < 100; call++) {
            now += 150_001;
            compare(List.of(charge(333)), now, "call " + call);
        }
    }

    @Test
    void refusesToGuessACalendarWindow() {
        use(counter(new Quota(Algorithm.FIXED_WINDOW, 5, Window.of(Duration.ofDays(1)), 5, false)));
        assertThatThrownBy(() -> run(List.of(charge(1)), now - DAYS.toMicros(3)))
                .hasMessageContaining("clock of Redis");
        assertThat(redis.keys("*")).isEmpty();
    }

    private void compare(List<Operation> batch, long storeTime, String where) {
        List<List<Long>> expected = new ArrayList<>();
        batch.forEach(operation -> expected.addAll(applyInJava(operation)));
        run(batch, storeTime);
        latest = Math.max(latest, now);
        List<List<Long>> actual = new ArrayList<>();
        for (Operation operation : batch) {
            if (operation.kind() == Kind.CHARGE || operation.kind() == Kind.PEEK) {
                operation.items().forEach(item -> actual.add(figures(item, item.unsettled())));
            }
        }
        assertThat(actual).as(() -> where + ": " + batch).isEqualTo(expected);
        if (now % 16 == 0) {
            states.forEach((key, state) -> checkExpiry(key, state, where));
        }
    }

    /** A key outlives its state in every tier, and only just. */
    private void checkExpiry(String key, long[] state, String where) {
        Counter counter = counters.get(key.contains(":rule0:") ? 0 : 1);
        long needed = counter.meters().stream()
                .mapToLong(meter -> meter.expiry(state, 0))
                .max()
                .orElseThrow();
        if (needed > latest) {
            long before = System.currentTimeMillis();
            long life = Long.parseLong(redis.command("PTTL", key));
            assertThat(needed / 1000).as(where).isBetween(before + life - 5, System.currentTimeMillis() + life);
        }
    }

    private void run(List<Operation> operations, long storeTime) {
        Batch batch = new Batch(operations, names, storeTime);
        Object[] arguments = {
            batch.arguments()[0],
            batch.arguments()[1],
            Long.toString(now / 1_000_000).getBytes(UTF_8),
            Long.toString(now % 1_000_000).getBytes(UTF_8)
        };
        batch.read(client.getScript(ByteArrayCodec.INSTANCE)
                .eval(RScript.Mode.READ_WRITE, ON_OUR_CLOCK, RScript.ReturnType.VALUE, batch.keys(), arguments));
    }

    private List<List<Long>> applyInJava(Operation operation) {
        List<Reading> readings = new ArrayList<>();
        for (Item item : operation.items()) {
            long[] state = states.computeIfAbsent(key(item), absent -> new long[Meter.WORDS]);
            if (operation.kind() == Kind.RESET) {
                states.remove(key(item));
                unsettledUntil.remove(key(item));
            } else if (operation.kind() == Kind.REFUND) {
                item.meter().refund(state, 0, item.cost(), item.stamp());
            } else {
                readings.add(new Reading());
                item.meter().read(state, 0, now, item.cost(), readings.get(readings.size() - 1));
            }
        }
        boolean fits = IntStream.range(0, readings.size())
                .allMatch(i -> operation.items().get(i).role() == Claim.Role.FORCE
                        || readings.get(i).fits(operation.patience()));
        refusals += fits ? 0 : 1;
        List<List<Long>> figures = new ArrayList<>();
        for (int i = 0; i < readings.size(); i++) {
            Item item = operation.items().get(i);
            boolean unsettled = now < unsettledUntil.getOrDefault(key(item), 0L);
            if (fits && operation.kind() == Kind.CHARGE && item.role() != Claim.Role.CHECK) {
                states.put(key(item), item.meter().charge(states.get(key(item)), 0, now, item.cost(), readings.get(i)));
                unsettledUntil.merge(key(item), operation.hold() > 0 ? now + operation.hold() : 0, Math::max);
                charged.add(item);
            }
            figures.add(figures(readings.get(i), unsettled));
        }
        return figures;
    }

    private static List<Long> figures(Reading r, boolean unsettled) {
        return List.of(r.retryIn(), r.delay(), r.remaining(), r.resetIn(), r.stamp(), unsettled ? 1L : 0L);
    }

    private Operation operation(Random random) {
        int roll = random.nextInt(100);
        if (roll < 15 && !charged.isEmpty()) {
            return refund(random, 8);
        }
        List<Item> items = new ArrayList<>();
        for (Counter counter : counters.subList(0, random.nextInt(4) == 0 ? 2 : 1)) {
            Meter meter = pick(random, counter.meters());
            String user = pick(random, List.of("ann", "ann", "bob"));
            Claim.Role role = random.nextInt(3) == 0 ? pick(random, List.of(Claim.Role.values())) : Claim.Role.TAKE;
            items.add(new Item(new Claim(counter, meter, Node.user(user), cost(meter.quota(), random), role), user));
        }
        long window = items.get(0).meter().quota().window().micros();
        long patience = pick(random, List.of(0L, window / 3, Long.MAX_VALUE));
        Kind kind = roll == 99 ? Kind.RESET : roll > 90 ? Kind.PEEK : Kind.CHARGE;
        return new Operation(kind, items, patience, random.nextInt(9) == 0 ? window / 5 : 0);
    }

    /** Small ids look like a member's count of charges, which a search must not take for one. */
    private static long cost(Quota quota, Random random) {
        return switch (quota.algorithm()) {
            case BAN -> quota.window().micros() / (1 + random.nextInt(30));
            case DISTINCT, LEASE -> random.nextInt(12) + (random.nextInt(3) == 0 ? (1L << 53) - 12 : 0);
            default -> 1 + random.nextLong(random.nextInt(3) == 0 ? quota.burst() : 1);
        };
    }

    private Operation charge(long cost) {
        Counter counter = counters.get(0);
        return new Operation(Kind.CHARGE, List.of(item(counter, counter.meters().get(0), "ann", cost)), 0, 0);
    }

    private Operation refund(Random random, int reach) {
        Item item = charged.remove(charged.size() - 1 - random.nextInt(Math.min(reach, charged.size())));
        return new Operation(Kind.REFUND, List.of(item), 0, 0);
    }

    private static Item item(Counter counter, Meter meter, String user, long cost) {
        return new Item(new Claim(counter, meter, Node.user(user), cost), user);
    }

    /** Lands on and beside the edges of windows and slices, and now and then steps back. */
    private long step(Quota quota, Random random) {
        long window = quota.window().micros();
        return switch (random.nextInt(16)) {
            case 0, 1 -> 0;
            case 2 -> random.nextInt(3);
            case 3 -> -random.nextLong(window / 10);
            case 4 -> quota.window().end(now) - now - random.nextInt(2);
            case 5 -> window - 1 + random.nextInt(3);
            case 6, 7 -> window / 20 - now % (window / 20) - random.nextInt(2);
            case 8, 9 -> random.nextLong(window / 4);
            default -> random.nextLong(1 + window / quota.permits());
        };
    }

    private static Counter counter(int index, Algorithm algorithm, Random random) {
        Window window = Window.of(
                pick(
                        random,
                        List.of(
                                Duration.ofMillis(1),
                                Duration.ofMillis(1500),
                                Duration.ofMinutes(1),
                                Duration.ofDays(1),
                                Duration.ofDays(7),
                                Period.ofMonths(1),
                                Period.ofMonths(3))),
                ZoneId.of(pick(random, ZONES)));
        boolean queues = algorithm == Algorithm.LEAKY_BUCKET && random.nextInt(4) > 0;
        List<Meter> tiers = new ArrayList<>();
        for (int tier = random.nextInt(2); tier < 2; tier++) {
            long permits = pick(random, List.of(1L, 3L, 7L, 20L, 21L, 100L, 99_991L, Quota.MAX_PERMITS));
            if (!algorithm.isRate()) {
                permits = algorithm == Algorithm.BAN ? 1 : 1 + random.nextInt(5);
            }
            long burst = algorithm.isBucket() ? 1 + random.nextLong(Math.min(3 * permits, Quota.MAX_PERMITS)) : permits;
            tiers.add(new Quota(algorithm, permits, window, burst, queues).meter());
        }
        return new Counter(index, "rule" + index, tiers, OnFailure.LOCAL);
    }

    private static Counter counter(Quota quota) {
        return new Counter(0, "rule0", List.of(quota.meter()), OnFailure.LOCAL);
    }

    private void use(Counter... all) {
        counters = List.of(all);
        names = new KeyNames("weir:", "");
    }

    private String key() {
        return names.state(counters.get(0), "ann");
    }

    private String key(Item item) {
        return names.state(item.counter(), item.key());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
