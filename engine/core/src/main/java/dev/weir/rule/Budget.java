package dev.weir.rule;

import dev.weir.store.Counter;

/**
 * How much server time a key may use. Its permits are {@link #UNIT_MICROS} each.
 *
 * @param spent what finished requests took
 * @param committed the same, and an estimate for each request in flight
 */
public record Budget(Counter spent, Counter committed) {
    public static final long UNIT_MICROS = 100;

    /** The request attribute by which an application reports a cost: a Duration, or a Number of milliseconds. */
    public static final String COST = "dev.weir.cost";
}
