package dev.weir.store;

import static dev.weir.store.Node.address;
import static dev.weir.store.Node.user;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.EachRate;
import dev.weir.algorithm.Algorithm;
import dev.weir.config.RulesFile;
import dev.weir.config.Stores;
import dev.weir.key.Key;
import dev.weir.store.Claim.Role;
import dev.weir.time.SystemClock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every store promises. It runs on the store's own clock, so windows are long unless a test waits for one. */
@Timeout(180)
public abstract class StoreContract {
    protected static final Key EVERYONE = new Key(Key.Kind.GLOBAL, "");

    protected String namespace = UUID.randomUUID().toString();
    private final List<Node> opened = new ArrayList<>();

    /** The value of {@code store:}, on one line. A shared store should have a long {@code timeout}. */
    protected abstract String store();

    /** The client to hand to a test's first, second, … node, if the store is reached through one. */
    protected Optional<Object> client(int node) {
        return Optional.empty();
    }

    protected Store open(RulesFile file, StoreContext context) {
        return Stores.open(file.settings(), client(opened.size()), context);
    }

    protected final Node node(String limiters) {
        return node(limiters, new SystemClock());
    }

    protected final Node node(String limiters, LongSupplier clock) {
        String rules = "store: %s\nnamespace: '%s'\nlimiters: {%s}".formatted(store(), namespace, limiters);
        Node node = new Node(rules, clock, this::open);
        opened.add(node);
        return node;
    }

    @AfterEach
    protected void closeNodes() {
        opened.forEach(this::close);
    }

    protected void close(Node node) {
        node.close();
    }

    /** A limiter named {@code a} that passes {@code permits} at once. */
    protected static String limit(Algorithm algorithm, int permits, String window) {
        String queue = algorithm == Algorithm.LEAKY_BUCKET ? ", nodelay: true, burst: " + permits : "";
        return "a: {algorithm: %s, limit: %d/%s%s}".formatted(algorithm, permits, window, queue);
    }

    /** Has 64 threads share the numbered attempts, and counts those that succeed. */
    public static int race(int attempts, IntPredicate attempt) throws Exception {
        AtomicInteger next = new AtomicInteger();
        Callable<Integer> client = () -> {
            int passed = 0;
            for (int i = next.getAndIncrement(); i < attempts; i = next.getAndIncrement()) {
                passed += attempt.test(i) ? 1 : 0;
            }
            return passed;
        };
        ExecutorService threads = Executors.newFixedThreadPool(64);
        try {
            int passed = 0;
            for (Future<Integer> result : threads.invokeAll(Collections.nCopies(64, client))) {
                passed += result.get();
            }
            return passed;
        } finally {
            threads.shutdown();
        }
    }

    @ParameterizedTest
    @EachRate
    void admitsTheLimitAndThenRefuses(Algorithm algorithm) {
        Node node = node(limit(algorithm, 3, "year"));
        for (int left = 2; left >= 0; left--) {
            Claim[] claims = node.claims("a", "ann");
            assertThat(node.decide(claims)).isEqualTo(Outcome.ADMITTED);
            assertThat(claims[0].remaining()).isEqualTo(left);
            assertThat(claims[0].source()).isEqualTo(Claim.Source.STORE);
        }
        for (int i = 0; i < 3; i++) {
            Claim[] claims = node.claims("a", "ann");
            assertThat(node.decide(claims)).isEqualTo(Outcome.REFUSED);
            assertThat(claims[0].remaining()).isZero();
            assertThat(claims[0].retryIn()).isBetween(1L, claims[0].resetIn());
            assertThat(claims[0].resetIn()).isLessThanOrEqualTo(DAYS.toMicros(366));
        }
        assertThat(node.admits("a", "bob")).isTrue();
    }

    @ParameterizedTest
    @EachRate
    void admitsExactlyTheLimitUnderContention(Algorithm algorithm) throws Exception {
        Node node = node(limit(algorithm, 200, "year"));
        assertThat(race(1000, i -> node.admits("a", "ann"))).isEqualTo(200);
    }

    @ParameterizedTest
    @EachRate
    void admitsARetryAtTheTimeItGave(Algorithm algorithm) throws Exception {
        Node node = node(limit(algorithm, 2, "300ms"));
        Claim[] claims = node.claims("a", user("ann"), 2);
        while (node.decide(claims) == Outcome.ADMITTED) {
            claims = node.claims("a", user("ann"), 2);
        }
        MICROSECONDS.sleep(claims[0].retryIn() + 1000);
        assertThat(node.decide(node.claims("a", user("ann"), 2))).isEqualTo(Outcome.ADMITTED);
    }

    @ParameterizedTest
    @EachRate
    void fitsASmallerCostAfterARefusal(Algorithm algorithm) {
        Node node = node(limit(algorithm, 10, "year"));
        assertThat(node.decide(node.claims("a", user("ann"), 7))).isEqualTo(Outcome.ADMITTED);
        assertThat(node.decide(node.claims("a", user("ann"), 4))).isEqualTo(Outcome.REFUSED);
        assertThat(node.decide(node.claims("a", user("ann"), 3))).isEqualTo(Outcome.ADMITTED);
        assertThat(node.admits("a", "ann")).isFalse();
    }

    @ParameterizedTest
    @EachRate
    void refundsAndResets(Algorithm algorithm) {
        Node node = node(limit(algorithm, 5, "year"));
        Claim[] first = node.claims("a", user("ann"), 2);
        node.decide(first);
        assertThat(node.admitted("a", "ann", 5)).isEqualTo(3);
        node.store().refund(first).join();
        assertThat(node.admitted("a", "ann", 5)).isEqualTo(2);
        node.store().reset(node.claims("a", "ann")).join();
        assertThat(node.admitted("a", "ann", 7)).isEqualTo(5);
    }

    @ParameterizedTest
    @EachRate
    void givesNoCreditForARefundAfterAReset(Algorithm algorithm) {
        Node node = node(limit(algorithm, 2, "year"));
        Claim[] charged = node.claims("a", "ann");
        node.decide(charged);
        node.store().reset(node.claims("a", "ann")).join();
        node.store().refund(charged).join();
        assertThat(node.admitted("a", "ann", 4)).isEqualTo(2);
    }

    @ParameterizedTest
    @EachRate
    void peeksWithoutCharging(Algorithm algorithm) {
        Node node = node(limit(algorithm, 1, "year"));
        assertThat(node.store().peek(node.claims("a", "ann")).join()).isEqualTo(Outcome.ADMITTED);
        assertThat(node.peek("a", "ann").remaining()).isEqualTo(1);
        assertThat(node.admits("a", "ann")).isTrue();
        assertThat(node.store().peek(node.claims("a", "ann")).join()).isEqualTo(Outcome.REFUSED);
    }

    @Test
    void drainsNoLimitWhenAnotherRefuses() {
        Node node = node("ip: {limit: 50/day}, each: {limit: 1/day}, all: {limit: 10/day}");
        Key office = address("192.0.2.1");
        List<Outcome> outcomes = new ArrayList<>();
        for (String name : ("ann ".repeat(20) + "bob").split(" ", -1)) {
            outcomes.add(node.decide(
                    node.claims("all", EVERYONE, 1), node.claims("each", name), node.claims("ip", office, 1)));
        }
        assertThat(outcomes).startsWith(Outcome.ADMITTED).endsWith(Outcome.REFUSED, Outcome.ADMITTED);
        assertThat(node.peek("all", EVERYONE).remaining()).isEqualTo(8);
        assertThat(node.peek("ip", office).remaining()).isEqualTo(48);
    }

    @Test
    void drainsNoWindowWhenAnotherRefuses() {
        Node node = node("a: {limit: [5/h, 2/day, 9/week]}");
        assertThat(node.admitted("a", "ann", 6)).isEqualTo(2);
        Claim[] claims = node.claims("a", "ann");
        node.store().peek(claims).join();
        assertThat(claims).extracting(Claim::remaining).containsExactly(3L, 0L, 7L);
    }

    @Test
    void tellsTheLongestWaitOfAllThatRefuse() {
        Node node = node("ip: {limit: 1/h}, each: {limit: 1/day}");
        Key office = address("192.0.2.1");
        node.decide(node.claims("ip", office, 1), node.claims("each", "ann"));
        assertThat(node.decide(node.claims("ip", office, 1))).isEqualTo(Outcome.REFUSED);
        for (int i = 0; i < 30; i++) {
            Claim[] claims = Claims.concat(node.claims("ip", office, 1), node.claims("each", "ann"));
            assertThat(node.decide(claims)).isEqualTo(Outcome.REFUSED);
            assertThat(Claims.retryIn(claims)).isBetween(HOURS.toMicros(23), HOURS.toMicros(24));
        }
    }

    @Test
    void queuesThosePatientEnough() {
        Node node = node("a: {algorithm: leaky-bucket, limit: 1/h, burst: 2}");
        assertThat(node.admits("a", "ann")).isTrue();
        Claim[] claims = node.claims("a", "ann");
        assertThat(node.decide(claims)).isEqualTo(Outcome.REFUSED);
        assertThat(claims[0].retryIn()).isZero();
        assertThat(node.store().decide(claims, MINUTES.toMicros(30)).join()).isEqualTo(Outcome.REFUSED);
        assertThat(node.store().decide(claims, Long.MAX_VALUE).join()).isEqualTo(Outcome.ADMITTED);
        assertThat(claims[0].delay()).isBetween(MINUTES.toMicros(55), HOURS.toMicros(1));
        assertThat(node.store().decide(node.claims("a", "ann"), Long.MAX_VALUE).join())
                .isEqualTo(Outcome.REFUSED);
    }

    @Test
    void endsAMonthAtMidnightInItsZone() {
        ZoneId zone = ZoneId.of("Asia/Kathmandu");
        Node node = node("a: {algorithm: fixed-window, limit: 1/month, zone: " + zone + "}");
        Claim[] claims = node.claims("a", "ann");
        long before = nextMonth(zone);
        node.decide(claims);
        assertThat(claims[0].stamp()).isIn(before, nextMonth(zone));
    }

    private static long nextMonth(ZoneId zone) {
        return SystemClock.micros(LocalDate.now(zone)
                .withDayOfMonth(1)
                .plusMonths(1)
                .atStartOfDay(zone)
                .toInstant());
    }

    @Test
    void aCheckMustFitButIsNeitherChargedNorRefunded() {
        Node node = node("a: {limit: 2/day}, b: {limit: 9/day}");
        node.admits("a", "ann");
        Claim[] check = node.claims("a", "ann", Role.CHECK);
        assertThat(node.decide(check, node.claims("b", "bob"))).isEqualTo(Outcome.ADMITTED);
        node.store().refund(check).join();
        assertThat(node.admitted("a", "ann", 3)).isEqualTo(1);
        assertThat(node.decide(node.claims("b", "bob"), node.claims("a", "ann", Role.CHECK)))
                .isEqualTo(Outcome.REFUSED);
        assertThat(node.peek("b", "bob").remaining()).isEqualTo(8);
    }

    @Test
    void aCheckIsNotGivenBackWhenALaterClaimRefuses() {
        Node node = node("a: {algorithm: fixed-window, limit: 5/year}, b: {limit: 1/day}");
        node.admits("a", "ann");
        node.admits("b", "bob");
        assertThat(node.decide(node.claims("a", "ann", Role.CHECK), node.claims("b", "bob")))
                .isEqualTo(Outcome.REFUSED);
        assertThat(node.peek("a", "ann").remaining()).isEqualTo(4);
    }

    @ParameterizedTest
    @EachRate
    void aForcedChargeGoesPastTheLimit(Algorithm algorithm) {
        Node node = node(limit(algorithm, 1, "year"));
        Claim[] first = node.claims("a", "ann");
        node.decide(first);
        assertThat(node.admitted("a", "ann", 20)).isZero();
        assertThat(node.decide(node.claims("a", "ann", Role.FORCE))).isEqualTo(Outcome.ADMITTED);
        node.store().refund(first).join();
        assertThat(node.admits("a", "ann")).isFalse();
    }

    @Test
    void aBanHoldsAndTheNextIsTwiceAsLong() {
        Node node = node("a: {limit: 1/day}");
        Claim[] offence = node.claims(Algorithm.BAN, "ann", 50_000, Role.TAKE);
        assertThat(node.decide(node.claims(Algorithm.BAN, "ann", 1, Role.CHECK)))
                .isEqualTo(Outcome.ADMITTED);
        assertThat(node.decide(offence)).isEqualTo(Outcome.ADMITTED);
        assertThat(offence[0].resetIn()).isEqualTo(50_000);
        Eventually.eventually("the ban is over", () -> node.decide(offence) == Outcome.ADMITTED);
        assertThat(offence[0].resetIn()).isEqualTo(100_000);

        Claim[] grave = node.claims(Algorithm.BAN, "bob", HOURS.toMicros(1), Role.TAKE);
        node.decide(grave);
        assertThat(node.decide(grave)).isEqualTo(Outcome.REFUSED);
        Claim[] check = node.claims(Algorithm.BAN, "bob", 1, Role.CHECK);
        assertThat(node.decide(node.claims("a", "bob"), check)).isEqualTo(Outcome.REFUSED);
        assertThat(check[0].retryIn()).isBetween(MINUTES.toMicros(55), HOURS.toMicros(1));
        node.store().reset(check).join();
        assertThat(node.decide(node.claims("a", "bob"), check)).isEqualTo(Outcome.ADMITTED);
    }

    @ParameterizedTest
    @EnumSource(names = {"DISTINCT", "LEASE"})
    void aRosterAdmitsItsMembersAndRefusesOthers(Algorithm algorithm) {
        Node node = node("a: {limit: 1/day}");
        long largest = (1L << 53) - 1;
        Claim[] member = node.claims(algorithm, "ann", largest, Role.TAKE);
        assertThat(node.decide(member)).isEqualTo(Outcome.ADMITTED);
        assertThat(node.decide(node.claims(algorithm, "ann", largest - 1, Role.TAKE)))
                .isEqualTo(Outcome.ADMITTED);
        Claim[] stranger = node.claims(algorithm, "ann", 7, Role.TAKE);
        assertThat(node.decide(stranger)).isEqualTo(Outcome.REFUSED);
        assertThat(node.decide(member)).isEqualTo(Outcome.ADMITTED);
        node.store().refund(member).join();
        assertThat(node.decide(stranger)).isEqualTo(algorithm == Algorithm.LEASE ? Outcome.ADMITTED : Outcome.REFUSED);
        node.store().refund(member).join();
        assertThat(node.decide(stranger)).isEqualTo(Outcome.ADMITTED);
    }

    @Test
    void keepsAwkwardKeysApart() {
        Node node = node("a: {limit: 1/day}, all: {limit: 100/day}");
        List<Key> keys = new ArrayList<>();
        for (String name : List.of("", "{}", "{a}", "a}{", "%7b%7d", "a b", "a\r\nb", "é", "A", "a", "10.0.0.1")) {
            keys.add(user(name));
        }
        keys.addAll(List.of(user("x".repeat(9999)), user("x".repeat(9999) + "y"), address("10.0.0.1")));
        keys.add(new Key(Key.Kind.USER, "a", address("10.0.0.1")));
        for (Outcome expected : List.of(Outcome.ADMITTED, Outcome.REFUSED)) {
            for (Key key : keys) {
                assertThat(node.decide(node.claims("a", key, 1), node.claims("all", EVERYONE, 1)))
                        .isEqualTo(expected);
            }
        }
        assertThat(node.peek("all", EVERYONE).remaining()).isEqualTo(100 - keys.size());
    }
}
