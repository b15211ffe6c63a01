package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.gate.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * Decides the rules that need an identity in an ee8 or ee9 context. Those authenticate in a chain of "nested" handlers
 * with an API of their own, so this is a proxy for one of their plain wrappers, with a different {@code handle}.
 *
 * <p>A nested handler can let go of its thread only by {@code startAsync}, and the request comes back as an ASYNC
 * dispatch, which would skip the application's filters and listeners. So the hook turns it into a REQUEST dispatch
 * again and runs the context's chain from the top. The session and the user are kept, and not looked up again.
 */
record NestedHook(WeirHandler owner, Foreign wrapper) implements InvocationHandler {

    /** A request that let go of its thread until {@code verdict} is there. */
    record Suspension(CompletableFuture<Verdict> verdict, Foreign async, Object timeout) {}

    /** Puts a hook directly behind a nested handler that has not yet started. */
    static void insertBehind(Object parent, WeirHandler owner) throws ReflectiveOperationException {
        Class<?> type = Objects.requireNonNull(Foreign.jettyType(parent, ".nested.HandlerWrapper"));
        ClassLoader loader = type.getClassLoader();
        Class<?>[] interfaces = {
            loader.loadClass(type.getPackageName() + ".Handler"),
            loader.loadClass(type.getPackageName() + ".HandlerContainer")
        };
        // A context inserts only real wrappers, so one of those holds the proxy.
        Foreign holder = new Foreign(type.getConstructor().newInstance());
        Foreign wrapper = new Foreign(type.getConstructor().newInstance());
        new Foreign(parent).call("insertHandler", holder.target());
        Object next = holder.call("getHandler");
        holder.call("setHandler", Proxy.newProxyInstance(loader, interfaces, new NestedHook(owner, wrapper)));
        if (next != null) {
            wrapper.call("setHandler", next);
        }
    }

    static boolean is(Object handler, WeirHandler owner) {
        return Proxy.isProxyClass(handler.getClass())
                && Proxy.getInvocationHandler(handler) instanceof NestedHook hook
                && hook.owner == owner;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws IOException {
        return switch (method.getName()) {
            case "equals" -> proxy == args[0];
            case "handle" -> admits(args) ? wrapper.invoke(method, args) : null;
            default -> wrapper.invoke(method, args);
        };
    }

    /** Whether to go on down the chain. The arguments are the path, Jetty's request, and the servlet's two. */
    private boolean admits(Object[] args) throws IOException {
        Foreign request = new Foreign(args[1]);
        Request core = (Request) request.get("getCoreRequest").target();
        Passage passage = Passage.of(owner, core);
        if (passage != null
                && request.get("getDispatcherType").target().toString().equals("REQUEST")) {
            passage.authenticatedAs((String) request.get("getMethod").target());
        }
        if (passage == null || (passage.suspension == null && !passage.needsIdentity())) {
            return true;
        }
        passage.reachedApplication = true;
        Enum<?> dispatch = (Enum<?>) request.get("getDispatcherType").target();
        Suspension suspension = passage.suspension;
        if (suspension != null && dispatch.name().equals("ASYNC")) {
            passage.suspension = null;
            if (carryOut(suspension.verdict().join(), passage, request)) {
                restart(suspension, request, dispatch, args);
            }
            return false;
        }
        // Jetty is showing an error or login page.
        if (!dispatch.name().equals("REQUEST")) {
            return true;
        }
        CompletableFuture<Verdict> verdict = passage.decide(new NestedIdentity(request, new CoreIdentity(core)));
        if (verdict.isDone()) {
            return carryOut(verdict.join(), passage, request);
        }
        suspend(verdict, passage, request);
        return false;
    }

    // The dispatch fails only if Jetty has ended the request meanwhile.
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void suspend(CompletableFuture<Verdict> verdict, Passage passage, Foreign request) {
        Foreign async = request.get("startAsync");
        passage.suspension =
                new Suspension(verdict, async, async.get("getTimeout").target());
        async.call("setTimeout", 0L);
        request.call("setHandled", true);
        verdict.whenComplete((result, failure) -> async.call("dispatch"));
    }

    private static void restart(Suspension suspension, Foreign request, Enum<?> dispatch, Object[] args) {
        suspension.async().call("setTimeout", suspension.timeout());
        for (Object name : Collections.list(
                (Enumeration<?>) request.get("getAttributeNames").target())) {
            if (name.toString().contains(".servlet.async.")) {
                request.call("removeAttribute", name);
            }
        }
        Object first = Arrays.stream(dispatch.getDeclaringClass().getEnumConstants())
                .filter(type -> type.name().equals("REQUEST"))
                .findAny()
                .orElseThrow();
        request.call("setDispatcherType", first);
        request.get("getContext").get("getContextHandler").call("doHandle", args);
    }

    private static boolean carryOut(Verdict verdict, Passage passage, Foreign request) throws IOException {
        passage.prepare(verdict);
        if (verdict instanceof Verdict.Pass) {
            if (passage.hidesHeaders()) {
                request.call("setHttpFields", passage.getHeaders());
            }
            return true;
        }
        if (verdict instanceof Verdict.Refusal refusal) {
            Foreign response = request.get("getResponse");
            response.call("setStatus", refusal.status());
            response.call("setContentType", refusal.contentType());
            ((OutputStream) response.get("getOutputStream").target())
                    .write(refusal.body().getBytes(UTF_8));
        }
        request.call("setHandled", true);
        return false;
    }
}
