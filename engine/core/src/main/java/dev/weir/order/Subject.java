package dev.weir.order;

import dev.weir.address.Network;
import dev.weir.match.Route;

/** What an order is about. */
public sealed interface Subject {
    String BAN = "ban";
    String CLOSE = "close";

    /** In its one spelling. */
    String text();

    default String kind() {
        return BAN;
    }

    /** Names its order on the board. This is a stored format. */
    default String name() {
        return kind() + ' ' + text();
    }

    /**
     * Reads a {@link #name}.
     *
     * @throws IllegalArgumentException if it is none that this version knows
     */
    static Subject named(String name) {
        String text = name.substring(name.indexOf(' ') + 1);
        if (name.startsWith(CLOSE + ' ')) {
            return new Closed(Route.parse(text));
        }
        if (!name.startsWith(BAN + ' ')) {
            throw new IllegalArgumentException("unknown order");
        }
        return text.contains("=") ? new Keyed(text) : new Clients(Network.parse(text));
    }

    record Clients(Network network) implements Subject {
        @Override
        public String text() {
            return network.toString();
        }
    }

    /** A key as {@link dev.weir.key.KeyText} writes it. It also covers the keys that have it as one of their parts. */
    record Keyed(String text) implements Subject {}

    record Closed(Route route) implements Subject {
        @Override
        public String text() {
            return route.toString();
        }

        @Override
        public String kind() {
            return CLOSE;
        }
    }
}
