package dev.weir.report;

/**
 * A ban or a closed route that an operator has ordered. It holds on every node until its time is up.
 *
 * @param kind {@code ban} or {@code close}
 * @param subject an address, a network or a key; or a route
 */
public record Order(String kind, String subject, String who, long secondsLeft) {}
