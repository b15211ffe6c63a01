package dev.weir.filter;

import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the address at the other end of a Jetty connection. Jetty's {@code forwarded} module replaces a request's remote
 * address with the leftmost forwarded one, which the client writes.
 */
final class JettyPeer {
    /** From a servlet request to its peer, or empty before Jetty 12. An application can't link to these classes. */
    private final List<Method> getters = new ArrayList<>();

    private JettyPeer() {}

    /** For requests of the same container as this one. */
    static JettyPeer like(ServletRequest request) {
        JettyPeer peer = new JettyPeer();
        Container container = Container.of(request);
        if (container.isJetty()) {
            Class<?> type = Container.root(request).getClass();
            String core = container == Container.JETTY ? "getRequest" : "getCoreRequest";
            try {
                for (String name : List.of(
                        core, "getConnectionMetaData", "getConnection", "getEndPoint", "getRemoteSocketAddress")) {
                    Method getter = type.getMethod(name);
                    peer.getters.add(getter);
                    type = getter.getReturnType();
                }
            } catch (NoSuchMethodException olderJetty) {
                peer.getters.clear();
            }
        }
        return peer;
    }

    /** The peer, unless an earlier filter has chosen another address, as the application then means it to. */
    String addressOf(HttpServletRequest request) {
        String given = request.getRemoteAddr();
        if (getters.isEmpty()
                || (request.getHeader("X-Forwarded-For") == null && request.getHeader("Forwarded") == null)) {
            return given;
        }
        ServletRequest root = Container.root(request);
        if (!given.equals(root.getRemoteAddr())) {
            return given;
        }
        try {
            Object step = root;
            for (Method getter : getters) {
                step = getter.invoke(step);
            }
            return step instanceof InetSocketAddress socket && socket.getAddress() != null
                    ? socket.getAddress().getHostAddress()
                    : given;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("can't find the peer of Jetty's connection", e);
        }
    }
}
