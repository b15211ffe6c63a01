package dev.weir.filter;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;

/** The Servlet specification leaves some things open, and a wrapper has to do them as its container would. */
enum Container {
    /** Also stands for any container that isn't known, since it keeps closest to the specification. */
    TOMCAT,

    /** From 11 on, Tomcat refuses malformed parameters instead of skipping them. */
    STRICT_TOMCAT,

    /** Jetty up to Servlet 5. */
    OLD_JETTY,

    /** Jetty from Servlet 6 on, which parses forms beneath the servlet layer. */
    JETTY,

    /** As in WildFly. It parses a form whatever the method. */
    UNDERTOW;

    static Container of(ServletRequest request) {
        ServletContext context = request.getServletContext();
        if (isUndertows(context)) {
            return UNDERTOW;
        }
        int version = context.getMajorVersion() * 10 + context.getMinorVersion();
        if (context.getServerInfo().regionMatches(true, 0, "jetty", 0, 5)) {
            return version >= 60 ? JETTY : OLD_JETTY;
        }
        return version >= 61 ? STRICT_TOMCAT : TOMCAT;
    }

    /** The container's own request, beneath all wrappers. */
    static ServletRequest root(ServletRequest request) {
        return request instanceof ServletRequestWrapper wrapper ? root(wrapper.getRequest()) : request;
    }

    /** Goes by the class, since the servers that are built on Undertow give their own names. */
    static boolean isUndertows(Object object) {
        return object.getClass().getName().startsWith("io.undertow.");
    }

    /** Whether a form's malformed fields are skipped, and not refused. */
    boolean isLenient() {
        return this == TOMCAT || this == UNDERTOW;
    }

    boolean isJetty() {
        return this == JETTY || this == OLD_JETTY;
    }
}
