package dev.weir.tomcat;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.Principal;
import org.apache.catalina.Session;
import org.apache.catalina.authenticator.Constants;
import org.apache.catalina.connector.Request;
import org.jspecify.annotations.Nullable;

/**
 * A request for {@code j_security_check}. Having a user afterwards proves nothing by itself: Tomcat checks no password
 * of a visitor who is signed in already, and that visitor could name any account.
 *
 * @param before the session's user when the request arrived
 */
record FormLogin(Request request, @Nullable Principal before) {

    /** Must precede the authenticator. Returns null for any other request. */
    static @Nullable FormLogin of(Request request) {
        if (request.getContext() == null || !request.getDecodedRequestURI().endsWith(Constants.FORM_ACTION)) {
            return null;
        }
        Session session = request.getSessionInternal(false);
        return new FormLogin(request, session == null ? null : session.getPrincipal());
    }

    /** Only for a request that Tomcat has answered without the application. */
    @SuppressWarnings("ReferenceEquality") // Each login makes a new principal.
    boolean succeeded() {
        Principal user = request.getPrincipal();
        return user != null
                && user != before
                && HttpServletRequest.FORM_AUTH.equals(request.getAuthType())
                && isAuthenticatorsAnswer();
    }

    /** It redirects to the page that was asked for, or says 400 if there was none. The redirect to HTTPS is not it. */
    private boolean isAuthenticatorsAnswer() {
        HttpServletResponse response = request.getResponse();
        String location = response.getHeader("Location");
        return location == null
                ? response.getStatus() == HttpServletResponse.SC_BAD_REQUEST
                : !location.contains(request.getRequestURI());
    }
}
