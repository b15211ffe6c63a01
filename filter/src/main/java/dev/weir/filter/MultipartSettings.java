package dev.weir.filter;

import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** Finds a servlet's multipart configuration, which the Servlet API lets one set but not read. */
final class MultipartSettings {
    static final String JETTY_ATTRIBUTE = "org.eclipse.jetty.multipartConfig";

    private static final MultipartConfigElement UNLIMITED = new MultipartConfigElement("");

    private MultipartSettings() {}

    /** Null if the request's servlet takes no multipart, and no limits if the container doesn't tell. */
    static @Nullable MultipartConfigElement of(HttpServletRequest request) {
        if (Container.of(request).isJetty()) {
            return request.getAttribute(JETTY_ATTRIBUTE) instanceof MultipartConfigElement config ? config : null;
        }
        ServletContext context = request.getServletContext();
        Object resources = context.getAttribute("org.apache.catalina.resources");
        if (resources == null || context.getMajorVersion() < 4) {
            return UNLIMITED;
        }
        try {
            Object tomcats = get(resources, "getContext");
            Object servlet = tomcats.getClass()
                    .getMethod("findChild", String.class)
                    .invoke(tomcats, request.getHttpServletMapping().getServletName());
            if (servlet != null && get(servlet, "getMultipartConfigElement") instanceof MultipartConfigElement config) {
                return config;
            }
            return (Boolean) get(tomcats, "getAllowCasualMultipartParsing") ? UNLIMITED : null;
        } catch (ReflectiveOperationException notTomcatAfterAll) {
            return UNLIMITED;
        }
    }

    private static Object get(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }
}
