package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cache.CacheSize;
import dev.weir.cache.ResponseCache;
import dev.weir.config.RulesFile;
import dev.weir.figure.Figures;
import dev.weir.load.Leases;
import dev.weir.log.Log;
import dev.weir.order.Orders;
import dev.weir.rule.Rules;
import dev.weir.setting.Yaml;
import dev.weir.store.Claim;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.store.memory.MemoryStore;
import dev.weir.time.SystemClock;
import dev.weir.time.WaitingRoom;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A charge tells the store how long its request may wait and still give it back. */
class ProvisionalTest {
    private static final long SECOND = 1_000_000;

    @Test
    void aChargeIsFinalIfNothingCanGiveItBack() {
        assertThat(firstCharge("r: {limit: 9/h}")).isEqualTo(Claim.FINAL);
        assertThat(firstCharge("r: {limit: 9/h}, s: {mode: shadow, concurrency: 1}"))
                .isEqualTo(Claim.FINAL);
    }

    @Test
    void aCapWithNoQueueAddsNoWait() {
        assertThat(firstCharge("r: {limit: 9/h, concurrency: {max: 1, queue: 0}}"))
                .isZero();
    }

    @Test
    void theWaitsOfLaterStagesAddUp() {
        String cap = "r: {limit: 9/h, concurrency: {max: 1, queue: 1, wait: 7s}}";
        String cache = "s: {limit: 9/h, cache: {ttl: 1s, for: everyone, wait: 20s}}";
        assertThat(firstCharge(cap)).isEqualTo(7 * SECOND);
        assertThat(firstCharge(cache)).isEqualTo(20 * SECOND);
        assertThat(firstCharge(cap + ", " + cache)).isEqualTo(27 * SECOND);
    }

    @Test
    void aBodyHoldsAllChargesButThoseThatTheAddressKeeps() {
        String form = ", form: {by: 'field:email', limit: 9/h}";
        assertThat(firstCharge("r: {by: global, limit: 9/h}" + form)).isEqualTo(10 * SECOND);
        assertThat(firstCharge("r: {by: ip, limit: 9/h}" + form)).isEqualTo(Claim.FINAL);
    }

    private static long firstCharge(String text) {
        Rules rules = RulesFile.read(Yaml.parse("rules", "rules: {" + text + "}", name -> null))
                .rules();
        SystemClock clock = new SystemClock();
        Log log = (level, line) -> {};
        StoreContext context = new StoreContext(rules.counters(), "", rules.keyText(), clock, log);
        Store memory = new MemoryStore(context, MemoryStore.DEFAULT_BYTES);
        List<Claim> charged = new ArrayList<>();
        Store store = (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("decide")) {
                        charged.addAll(List.of((Claim[]) arguments[0]));
                    }
                    return method.invoke(memory, arguments);
                });
        try (Leases leases = new Leases(store);
                ResponseCache cache = new ResponseCache(CacheSize.read(Optional.empty()), context, null)) {
            Engine engine = new Engine(
                    store,
                    leases,
                    cache,
                    new WaitingRoom(1),
                    clock,
                    new Orders(clock, false),
                    new Figures(rules.keyText(), clock),
                    incident -> {},
                    log);
            Call call = text.contains("field:") ? new Call("POST /").withForm("email=a") : Call.get("/");
            new Gate(rules, engine).open(call).await(call);
        }
        return charged.get(0).provisionalFor();
    }
}
