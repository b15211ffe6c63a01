package dev.weir.store.shared;

/**
 * One kind of shared store, found by {@link java.util.ServiceLoader}. Every provider is instantiated and asked for its
 * name, so neither may load the store's library.
 */
public interface BackendProvider {

    /** The name of its setting under {@code store:}. */
    String name();

    /** Whether it can work through this client of the application's. */
    boolean accepts(Object client);

    /**
     * Reads the settings, and leaves the network to {@link Backend#connect}.
     *
     * @throws dev.weir.setting.RulesException if they can't work; the message holds no password
     */
    Backend open(BackendContext context);
}
