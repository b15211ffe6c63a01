package dev.weir.tomcat;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.catalina.Container;
import org.apache.coyote.AbstractProtocol;
import org.apache.coyote.ProtocolHandler;
import org.apache.tomcat.util.threads.ResizableExecutor;

/** How many threads serve a container. */
final class Workers {
    private Workers() {}

    /** The smallest of the connectors' pools, since every request that waits might have come through that one. */
    static OptionalInt of(Container container) {
        return Stream.ofNullable(Container.getService(container))
                .flatMap(service -> Arrays.stream(service.findConnectors()))
                .mapToInt(connector -> threadsOf(connector.getProtocolHandler()))
                .filter(threads -> threads > 0)
                .min();
    }

    private static int threadsOf(ProtocolHandler handler) {
        if (handler.getExecutor() instanceof ResizableExecutor shared) {
            return shared.getMaxThreads();
        }
        return handler instanceof AbstractProtocol<?> protocol ? protocol.getMaxThreads() : 0;
    }
}
