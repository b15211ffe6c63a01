package dev.weir.setting;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** Named settings, all of them known. */
public final class Block {
    private final Setting self;
    private final Map<String, Setting> entries;

    Block(Setting self, Map<String, Setting> entries) {
        this.self = self;
        this.entries = entries;
    }

    public Optional<Setting> get(String name) {
        return Optional.ofNullable(entries.get(name));
    }

    public boolean hasAny(String... names) {
        return Arrays.stream(names).anyMatch(entries::containsKey);
    }

    public Setting require(String name) {
        return get(name).orElseThrow(() -> self.error("'" + name + "' is missing"));
    }

    /** Refuses a setting that would have no effect here. */
    public void forbid(String name, String reason) {
        Setting setting = entries.get(name);
        if (setting != null) {
            throw setting.error(reason);
        }
    }

    public RulesException error(String cause) {
        return self.error(cause);
    }
}
