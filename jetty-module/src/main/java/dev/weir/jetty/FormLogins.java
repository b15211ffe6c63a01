package dev.weir.jetty;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.eclipse.jetty.security.LoginService;
import org.eclipse.jetty.server.Request;

/**
 * Learns whether a FORM authenticator accepted a request's credentials, by standing between it and its realm.
 *
 * <p>Nothing else tells. Jetty redirects after a right password and after a wrong one, and the session may have been
 * signed in by an earlier or a parallel request.
 */
final class FormLogins {
    private FormLogins() {}

    /** Takes a security handler of any environment, once it has started and so has configured its authenticator. */
    static void watch(Object security, Object authenticator, WeirHandler owner) {
        if (!Foreign.is(authenticator, ".authentication.FormAuthenticator")) {
            return;
        }
        Foreign form = new Foreign(authenticator);
        Foreign realm = form.get("getLoginService");
        Object watched = proxy(LoginService.class, (self, method, args) -> {
            Object result = realm.invoke(method, args);
            if (result != null && method.getName().equals("login") && args[2] instanceof Request request) {
                Passage passage = Passage.of(owner, request);
                if (passage != null) {
                    passage.formLoginSucceeded = true;
                }
            }
            return result;
        });
        // An authenticator with this setter, new in 12.1, keeps its realm when it is configured again.
        if (!form.methods("setLoginService").isEmpty()) {
            form.call("setLoginService", watched);
            return;
        }
        Method configure = form.methods("setConfiguration").get(0);
        Foreign configuration = new Foreign(security);
        form.call(
                configure.getName(),
                proxy(
                        configure.getParameterTypes()[0],
                        (self, method, args) -> method.getName().equals("getLoginService")
                                ? watched
                                : configuration.invoke(method, args)));
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }
}
