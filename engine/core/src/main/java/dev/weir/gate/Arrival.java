package dev.weir.gate;

import dev.weir.request.Completion;
import dev.weir.request.Request;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What a login attempt brought along that may have had it signed in already. Some applications send such a client to
 * the page that follows a login without looking at the password, whichever account it names.
 *
 * @param cookies each as {@code name=value}
 */
record Arrival(List<String> cookies, boolean hasOtherCredentials) {

    static Arrival of(Request request) {
        return new Arrival(
                request.headers("Cookie").stream()
                        .flatMap(line -> Arrays.stream(line.split(";", -1)))
                        .map(String::strip)
                        .toList(),
                request.header("Authorization") != null
                        || request.rawPath().toLowerCase(Locale.ROOT).contains(";jsessionid="));
    }

    /** Whether it can't have been signed in, or else was given a new session, as a login does and a mere redirect doesn't. */
    boolean signedInAnew(Completion completion) {
        return (cookies.isEmpty() && !hasOtherCredentials)
                || completion.headers("Set-Cookie").stream()
                        .anyMatch(line -> replacesSession(line.split(";", 2)[0].strip()));
    }

    /** A CSRF token or a load balancer's cookie may change on any response, so it proves nothing. */
    private boolean replacesSession(String cookie) {
        String name = cookie.substring(0, cookie.indexOf('=') + 1);
        boolean isSession = name.toLowerCase(Locale.ROOT).contains("sess")
                && !cookie.substring(name.length()).replace("\"", "").isEmpty();
        return isSession && !cookies.contains(cookie) && cookies.stream().anyMatch(sent -> sent.startsWith(name));
    }
}
