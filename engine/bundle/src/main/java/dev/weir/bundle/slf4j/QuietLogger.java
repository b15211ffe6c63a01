package dev.weir.bundle.slf4j;

import dev.weir.log.Log;
import dev.weir.log.OnceAMinute;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Passes on one warning a minute as such, and further ones and INFO lines as DEBUG, since an outage brings many. */
@SuppressWarnings("serial")
final class QuietLogger extends LegacyAbstractLogger {
    private final Log log;
    private final OnceAMinute warning = new OnceAMinute();

    QuietLogger(String name, Log log) {
        this.name = name;
        this.log = log;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] values,
            @Nullable Throwable thrown) {
        boolean warns = level != Level.INFO && warning.isDue();
        String text = MessageFormatter.basicArrayFormat(pattern, values) + (thrown == null ? "" : " (" + thrown + ")");
        log.write(
                warns ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
                "Redisson: " + text.replaceAll("[\\p{Cntrl}\\v\\s]+", " "));
    }

    @Override
    protected String getFullyQualifiedCallerName() {
        return QuietLogger.class.getName();
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return true;
    }

    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }
}
