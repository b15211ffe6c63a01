package dev.weir.tomcat;

import java.lang.System.Logger.Level;
import org.apache.juli.logging.Log;
import org.apache.juli.logging.LogFactory;

/** Tomcat's own log, under the name {@code dev.weir}. */
final class TomcatLog {
    private static final Log LOG = open();

    private TomcatLog() {}

    /**
     * Tomcat gives a logger the handlers of the context class loader under which it is made. The first line may come
     * from a store's library, whose loader has none.
     */
    private static Log open() {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(TomcatLog.class.getClassLoader());
        try {
            return LogFactory.getLog("dev.weir");
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    static void write(Level level, String line) {
        switch (level) {
            case ERROR -> LOG.error(line);
            case WARNING -> LOG.warn(line);
            case INFO -> LOG.info(line);
            default -> LOG.debug(line);
        }
    }
}
