package dev.weir.store.shared;

/**
 * What the decisions on one store share.
 *
 * @param hold how long after a reservation it may still be given back, in microseconds
 */
record Cluster(Lanes lanes, Deadlines deadlines, Health health, Refusals refusals, Fallback fallback, long hold) {}
