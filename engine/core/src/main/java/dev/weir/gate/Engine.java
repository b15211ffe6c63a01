package dev.weir.gate;

import dev.weir.cache.ResponseCache;
import dev.weir.figure.Figures;
import dev.weir.load.Leases;
import dev.weir.log.Incident;
import dev.weir.log.Log;
import dev.weir.order.Orders;
import dev.weir.store.Store;
import dev.weir.time.WaitingRoom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The running parts that a {@link Gate} works with, and doesn't own.
 *
 * @param cache null if no rule caches
 * @param blocked the cap on threads that wait
 * @param witness hears of every refusal and ban, on any thread
 */
public record Engine(
        Store store,
        Leases leases,
        @Nullable ResponseCache cache,
        WaitingRoom blocked,
        LongSupplier clock,
        Orders orders,
        Figures figures,
        Consumer<Incident> witness,
        Log log) {

    public Engine with(@Nullable ResponseCache cache, WaitingRoom blocked) {
        return new Engine(store, leases, cache, blocked, clock, orders, figures, witness, log);
    }
}
