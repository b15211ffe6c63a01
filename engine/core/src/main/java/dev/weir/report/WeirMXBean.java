package dev.weir.report;

import java.util.List;

/**
 * A running Weir, in the platform MBean server under {@link #NAMES}. What it does reaches every node with the same store
 * and namespace within a second, and is logged with {@code who}.
 *
 * <p>A key is a plain value, such as an address or an account, or a key as the log writes it, such as
 * {@code user=alice}. Input that can't work is an {@link IllegalArgumentException}, and a store that can't be reached
 * an {@link IllegalStateException}; their messages are for the operator.
 */
public interface WeirMXBean {
    String NAMES = "dev.weir:type=Weir,*";

    /** The request attribute by which the console vouches for a request under a path that it has had {@link #spare}d. */
    String OPERATOR = "dev.weir.operator";

    Report getReport();

    List<Order> getOrders();

    /** This node's report, and then the others', which are up to two seconds old. In an outage, only this node's. */
    List<Report> nodes();

    /**
     * What is in use for a key, under every rule and limiter. One part of a key, such as an account, also finds the
     * whole keys that the nodes list as banned or refused.
     *
     * @param with a second plain value, for keys of two parts such as an account and an address; or empty
     */
    List<Usage> lookUp(String key, String with);

    /**
     * Forgets what {@link #lookUp} finds, a rule's bans included, and returns that.
     *
     * @param rule the only one to do so for, or empty
     */
    List<Usage> reset(String who, String rule, String key, String with);

    /**
     * Refuses an address or a network everywhere, or a key such as {@code user=alice} wherever a rule counts by it.
     *
     * @return false if the store is away, so that other nodes learn of it only once that is back
     */
    boolean ban(String who, String subject, long seconds);

    /**
     * Ends a ban. Under a rule that is a {@link #reset}, or else the next request would be a new offence.
     *
     * @param rule the one that imposed it, or empty for an {@link Order}
     * @return as for {@link #ban}
     */
    boolean lift(String who, String rule, String subject);

    /** Answers a route, written as under {@code match}, with 503. Returns as {@link #ban} does. */
    boolean close(String who, String route, long seconds);

    /** Ends a {@link #close}. Returns as {@link #ban} does. */
    boolean reopen(String who, String route);

    /**
     * Drops cached responses.
     *
     * @param kind {@code url}, {@code tag} or {@code all}
     * @return as for {@link #ban}
     */
    boolean purge(String who, String kind, String value);

    /**
     * Keeps an operator from being locked out of this context path on this node: orders don't apply there, and a
     * request that ends with the attribute {@link #OPERATOR} costs nothing.
     *
     * @param console tells one deployment from another
     * @param contextPath replaces the one that this console gave before; empty for none
     */
    void spare(String console, String contextPath);
}
