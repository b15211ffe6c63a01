package dev.weir.body;

import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.Duration;
import java.util.Optional;

/** The most bytes of one body, the most of all bodies together, and the time that one has to arrive. */
public record BodyLimits(int maxSize, long maxTotal, Duration timeout) {
    private static final BodyLimits DEFAULT = new BodyLimits(1 << 20, 64 << 20, Duration.ofSeconds(10));

    /** Reads the file's {@code body} setting. */
    public static BodyLimits read(Optional<Setting> setting) {
        if (setting.isEmpty()) {
            return DEFAULT;
        }
        Block block = setting.get().block("max-size", "max-total", "timeout");
        int size = block.get("max-size").map(BodyLimits::size).orElse(DEFAULT.maxSize);
        long total = block.get("max-total").map(Setting::bytes).orElse(DEFAULT.maxTotal);
        if (total < size) {
            throw block.error("max-size is more than max-total (64MB unless set), so such a body could never be read;"
                    + " raise max-total or lower max-size");
        }
        return new BodyLimits(
                size, total, block.get("timeout").map(BodyLimits::timeout).orElse(DEFAULT.timeout));
    }

    private static int size(Setting setting) {
        long size = setting.bytes();
        if (size < 1 || size > 1 << 30) {
            throw setting.error("expected a size from 1B to 1GB, such as 1MB");
        }
        return (int) size;
    }

    private static Duration timeout(Setting setting) {
        Duration timeout = setting.duration();
        if (timeout.isZero() || timeout.compareTo(Duration.ofHours(1)) > 0) {
            throw setting.error("expected a time from 1ms to 1h, such as 10s");
        }
        return timeout;
    }
}
