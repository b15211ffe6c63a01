package dev.weir.jetty;

import dev.weir.log.Log;
import java.lang.System.Logger.Level;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes to SLF4J, as Jetty does. */
final class JettyLog implements Log {
    static final Logger LOG = LoggerFactory.getLogger("dev.weir");

    @Override
    public void write(Level level, String line) {
        switch (level) {
            case ERROR -> LOG.error(line);
            case WARNING -> LOG.warn(line);
            case INFO -> LOG.info(line);
            default -> LOG.debug(line);
        }
    }
}
