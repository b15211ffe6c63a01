package dev.weir.cache;

import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.Optional;

/**
 * The file's top-level {@code cache:}, in bytes.
 *
 * @param total for each node's memory, and again for the {@code cache-store}
 * @param response the largest body that is stored
 */
public record CacheSize(long total, int response) {
    private static final long MB = 1 << 20;

    public static CacheSize read(Optional<Setting> setting) {
        Optional<Block> block = setting.map(s -> s.block("max-size", "max-response"));
        Optional<Setting> size = block.flatMap(b -> b.get("max-size"));
        long total = size.map(Setting::bytes).orElse(32 * MB);
        if (total < MB) {
            throw size.orElseThrow().error("the cache needs at least 1MB");
        }
        Optional<Setting> largest = block.flatMap(b -> b.get("max-response"));
        long response = largest.map(Setting::bytes).orElse(Math.min(MB, total / 4));
        if (response < 1024 || response > Math.min(total / 4, 64 * MB)) {
            throw largest.orElseThrow().error("expected from 1KB to a quarter of max-size, and at most 64MB");
        }
        return new CacheSize(total, (int) response);
    }
}
