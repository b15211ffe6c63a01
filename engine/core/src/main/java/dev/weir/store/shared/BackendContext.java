package dev.weir.store.shared;

import dev.weir.setting.Setting;
import dev.weir.store.StoreContext;
import java.time.Duration;
import java.util.Optional;

/**
 * What a backend is opened with.
 *
 * @param settings the value under the provider's name, or the URL that stands for it; absent only if there is a client
 * @param client the application's own, which the provider accepts and must leave open
 * @param timeout the deadline of a decision
 */
public record BackendContext(
        Optional<Setting> settings, Optional<Object> client, Duration timeout, StoreContext store) {}
