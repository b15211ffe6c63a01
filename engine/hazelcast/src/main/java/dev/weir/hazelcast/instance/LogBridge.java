package dev.weir.hazelcast.instance;

import com.hazelcast.logging.AbstractLogger;
import com.hazelcast.logging.ILogger;
import com.hazelcast.logging.LogEvent;
import com.hazelcast.logging.Logger;
import com.hazelcast.logging.LoggerFactory;
import dev.weir.log.Log;
import dev.weir.log.OnceAMinute;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;

/**
 * Writes one instance's log lines to Weir's log. Each of Hazelcast's loggers gets one warning a minute, and all else is
 * DEBUG: an outage makes it warn of every retry, while Weir reports the outage once.
 */
final class LogBridge implements LoggerFactory {
    /** The value of {@code hazelcast.logging.type} that selects the bridge. */
    static final String TYPE = "weir";

    /** Their warnings are about lost connections, retries while a member joins, or advice that every start would repeat. */
    private static final List<String> ROUTINE = List.of(
            "com.hazelcast.client.impl.connection.",
            "com.hazelcast.internal.server.tcp.",
            "com.hazelcast.internal.partition.operation.",
            "com.hazelcast.instance.");

    private volatile @Nullable Log log;

    LogBridge(Log log) {
        this.log = log;
    }

    /**
     * Starts an instance that logs here. Hazelcast offers a custom logger only for the whole JVM, but an instance
     * keeps the shared one that it finds under its logging type. So the bridge takes that place during the start, and
     * then gives it back if the application's own Hazelcast had it.
     */
    <T> T during(Supplier<T> start) {
        synchronized (LogBridge.class) {
            Object factory = swap("loggerFactory", this);
            Object type = swap("loggerFactoryClassOrType", System.getProperty("hazelcast.logging.class", TYPE));
            try {
                return start.get();
            } finally {
                if (factory != null && !(factory instanceof LogBridge)) {
                    swap("loggerFactory", factory);
                    swap("loggerFactoryClassOrType", type);
                }
            }
        }
    }

    private static @Nullable Object swap(String name, @Nullable Object value) {
        try {
            Field field = Logger.class.getDeclaredField(name);
            field.setAccessible(true);
            Object old = field.get(null);
            field.set(null, value);
            return old;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Weir doesn't work with this version of Hazelcast", e);
        }
    }

    /** Hazelcast's static loggers outlive the instance. From now on, their warnings go to the platform's logger. */
    void detach() {
        log = null;
    }

    @Override
    public ILogger getLogger(String name) {
        return new Lines(ROUTINE.stream().anyMatch(name::startsWith));
    }

    private final class Lines extends AbstractLogger {
        private final boolean routine;
        private final OnceAMinute warning = new OnceAMinute();

        Lines(boolean routine) {
            this.routine = routine;
        }

        @Override
        public void log(Level level, @Nullable String message, @Nullable Throwable thrown) {
            if (!isLoggable(level)) {
                return;
            }
            boolean warns = !routine && level.intValue() >= Level.WARNING.intValue() && warning.isDue();
            String line = "Hazelcast: " + message + (thrown == null ? "" : " (" + thrown + ")");
            Log target = log;
            (target == null ? Log.platform() : target)
                    .write(
                            warns ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
                            line.replaceAll("[\\p{Cntrl}\\v\\s]+", " ").strip());
        }

        @Override
        public void log(Level level, @Nullable String message) {
            log(level, message, null);
        }

        @Override
        @SuppressWarnings("removal") // still abstract
        public void log(LogEvent event) {
            log(
                    event.getLogRecord().getLevel(),
                    event.getLogRecord().getMessage(),
                    event.getLogRecord().getThrown());
        }

        @Override
        public Level getLevel() {
            return Level.INFO;
        }

        @Override
        public boolean isLoggable(Level level) {
            return level.intValue() >= Level.INFO.intValue();
        }
    }
}
