package dev.weir.node;

import dev.weir.figure.Figures;
import dev.weir.figure.RuleCounts;
import dev.weir.gate.Engine;
import dev.weir.gate.Gate;
import dev.weir.load.Leases;
import dev.weir.log.Incident;
import dev.weir.log.Log;
import dev.weir.order.Orders;
import dev.weir.rule.Rules;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.store.memory.MemoryStore;
import dev.weir.time.WaitingRoom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Rules on trial: in memory whatever the file says, with no cache, thread, log or MBean, and so nothing to close. */
public final class DryRun {
    private final Engine engine;
    private final Gate gate;

    /**
     * Sets the rules up on {@code clock}, which gives microseconds since the epoch.
     *
     * @throws IllegalArgumentException if the counters can't work within {@code maxBytes}
     */
    public DryRun(Rules rules, LongSupplier clock, long maxBytes, Consumer<Incident> witness) {
        Log silence = (level, line) -> {};
        Store store =
                new MemoryStore(new StoreContext(rules.counters(), "", rules.keyText(), clock, silence), maxBytes);
        engine = new Engine(
                store,
                new Leases(store),
                null,
                new WaitingRoom(0),
                clock,
                new Orders(clock, false),
                new Figures(rules.keyText(), clock),
                witness,
                silence);
        gate = new Gate(rules, engine);
    }

    /** No thread may block here, so ask its visits to {@code decide} with a timer. */
    public Gate gate() {
        return gate;
    }

    public RuleCounts counts(String rule) {
        return engine.figures().of(rule);
    }

    /** How many keys were forgotten for lack of memory, each of which may have been refused too little. */
    public long evictions() {
        return engine.store().evictions();
    }
}
