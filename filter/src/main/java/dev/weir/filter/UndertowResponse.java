package dev.weir.filter;

import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reaches what the Servlet API hides of a response on Undertow, as in WildFly. An application can't link to it. */
final class UndertowResponse {
    private UndertowResponse() {}

    /** The cookies, which are kept apart from the headers until the commit. Each is {@code name=value}. */
    static List<String> cookies(HttpServletResponse response) {
        Object root = ResponseHeaders.root(response);
        if (!Container.isUndertows(root)) {
            return List.of();
        }
        try {
            Object exchange = get(root.getClass(), "getExchange", root);
            Class<?> type = exchange.getClass().getClassLoader().loadClass("io.undertow.server.handlers.Cookie");
            List<String> found = new ArrayList<>();
            for (Object cookie : ((Map<?, ?>) get(exchange.getClass(), "getResponseCookies", exchange)).values()) {
                found.add(get(type, "getName", cookie) + "=" + get(type, "getValue", cookie));
            }
            return found;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("can't find the cookies of Undertow's response", e);
        }
    }

    /** Changes the headers of the container's own response, which ignores that within an include. */
    static void despiteInclude(HttpServletResponse root, Runnable change) {
        try {
            Object inside = get(root.getClass(), "isInsideInclude", root);
            var setter = root.getClass().getMethod("setInsideInclude", boolean.class);
            setter.invoke(root, false);
            change.run();
            setter.invoke(root, inside);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("can't set headers on Undertow's response within an include", e);
        }
    }

    private static Object get(Class<?> type, String getter, Object target) throws ReflectiveOperationException {
        return type.getMethod(getter).invoke(target);
    }
}
