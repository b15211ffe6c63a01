package dev.weir.jetty;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.EventListener;
import java.util.function.Predicate;
import org.eclipse.jetty.security.Authenticator;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.component.Container;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * Puts a hook behind the last context, session or security handler of every chain that a {@link WeirHandler} leads to.
 *
 * <p>It listens to each handler as that joins the tree, and inserts the hook when the handler starts. By then an
 * application's configuration has had its say, and afterwards Jetty allows no change. Hooks go in whatever the rules
 * are, and do nothing for a request that needs none.
 */
final class Hooks implements Container.Listener, LifeCycle.Listener {
    static final String NESTED_CONTEXT = ".nested.ContextHandler$CoreContextHandler";

    private final WeirHandler owner;
    private final BlindSpots blindSpots;

    Hooks(WeirHandler owner, BlindSpots blindSpots) {
        this.owner = owner;
        this.blindSpots = blindSpots;
    }

    /** Whether this handler, or one behind it, may learn more about who sent a request. */
    static boolean identifies(Handler handler) {
        return isSource(handler)
                || (handler instanceof Handler.Container container
                        && container.getHandlers().stream().anyMatch(Hooks::identifies));
    }

    /** Sessions are an optional part of Jetty, hence the name in place of the class. */
    private static boolean isSource(Handler handler) {
        return handler instanceof ContextHandler
                || handler instanceof SecurityHandler
                || Foreign.is(handler, ".session.AbstractSessionManager");
    }

    private static boolean isNestedSource(Object handler) {
        return Foreign.is(handler, ".nested.HandlerWrapper")
                && (Foreign.is(handler, ".nested.ContextHandler")
                        || Foreign.is(handler, ".nested.SessionHandler")
                        || Foreign.is(handler, ".security.SecurityHandler"));
    }

    static boolean startingInsideNestedContext() {
        ContextHandler context = ContextHandler.getCurrentContextHandler();
        return context != null && Foreign.is(context, NESTED_CONTEXT);
    }

    /** Jetty answers by reporting all that the handler holds, now and later. */
    void watch(Object handler) {
        if ((handler instanceof Handler || Foreign.is(handler, ".nested.AbstractHandler"))
                && handler instanceof Container container) {
            container.addEventListener(this);
        }
    }

    /** On a redeploy, Jetty 12.1 starts the new context before it joins the tree. Only the deployer tells of it. */
    void watchDeployers(Server server) throws ClassNotFoundException {
        for (Container deployer : server.getBeans(Container.class)) {
            Class<?> type = Foreign.jettyType(deployer, ".deploy.StandardDeployer");
            if (type != null) {
                Class<?> listener = type.getClassLoader().loadClass(type.getPackageName() + ".Deployer$Listener");
                InvocationHandler events = (proxy, method, args) -> switch (method.getName()) {
                    case "onCreated" -> {
                        watch(args[0]);
                        yield null;
                    }
                    case "equals" -> proxy == args[0];
                    default -> method.getDeclaringClass() == Object.class ? method.invoke(this, args) : null;
                };
                deployer.addEventListener((EventListener)
                        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {listener}, events));
            }
        }
    }

    @Override
    public void beanAdded(Container parent, Object child) {
        if (child instanceof Handler handler && handler.isStarted() && identifies(handler) && !isWatched(handler)) {
            JettyLog.LOG.warn("Restarting {} so that Weir can see its users. Add it before you start it", child);
            LifeCycle.stop(child);
            watch(child);
            LifeCycle.start(child);
        } else {
            watch(child);
        }
    }

    private boolean isWatched(Handler handler) {
        return handler instanceof Container container
                && container.getEventListeners().contains(this);
    }

    @Override
    public void beanRemoved(Container parent, Object child) {}

    @Override
    public void lifeCycleStarting(LifeCycle starting) {
        if (!isLastSource(starting)) {
            return;
        }
        if (starting instanceof Handler.Singleton parent) {
            if (parent.getDescendants(CoreHook.class).stream().noneMatch(hook -> hook.owner == owner)) {
                parent.insertHandler(new CoreHook(owner, parent));
            }
        } else if (!hasNested(starting, handler -> NestedHook.is(handler, owner))) {
            try {
                NestedHook.insertBehind(starting, owner);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Weir can't see the users of " + starting, e);
            }
        }
    }

    @Override
    public void lifeCycleStarted(LifeCycle started) {
        if (started instanceof ContextHandler context) {
            blindSpots.started(context);
        }
        Object authenticator = authenticatorOf(started);
        if (authenticator != null) {
            FormLogins.watch(started, authenticator, owner);
        } else if (isLastSource(started)) {
            blindSpots.startedWithoutLogin(
                    started,
                    started instanceof ContextHandler context
                            ? context.getContext()
                            : ContextHandler.getCurrentContext());
        }
    }

    @Override
    public void lifeCycleStopping(LifeCycle stopping) {
        blindSpots.stopping(stopping);
    }

    private static boolean isLastSource(Object handler) {
        if (handler instanceof Handler.Singleton core) {
            Handler next = core.getHandler();
            return isSource(core) && !Foreign.is(core, NESTED_CONTEXT) && next != null && !identifies(next);
        }
        return isNestedSource(handler) && !hasNested(handler, Hooks::isNestedSource);
    }

    private static @Nullable Object authenticatorOf(Object handler) {
        Object authenticator =
                Foreign.is(handler, ".security.SecurityHandler") ? new Foreign(handler).call("getAuthenticator") : null;
        return authenticator instanceof Authenticator.NoOp ? null : authenticator;
    }

    private static boolean hasNested(Object parent, Predicate<Object> test) {
        return Arrays.stream(
                        (Object[]) new Foreign(parent).get("getChildHandlers").target())
                .anyMatch(test);
    }
}
