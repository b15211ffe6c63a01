package dev.weir.log;

import java.lang.System.Logger.Level;

/** Takes Weir's log lines. Each adapter supplies one that writes to its server's log. */
@FunctionalInterface
public interface Log {

    /** Takes one line, which holds no line break. */
    void write(Level level, String line);

    /** Writes to the platform logger {@code dev.weir}. */
    static Log platform() {
        return System.getLogger("dev.weir")::log;
    }
}
