package dev.weir.tomcat;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.util.function.UnaryOperator;
import org.apache.catalina.Context;
import org.apache.catalina.connector.InputBuffer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.core.AsyncContextImpl;
import org.apache.catalina.core.ContainerBase;
import org.apache.coyote.AbstractProcessor;
import org.apache.coyote.ActionHook;
import org.apache.tomcat.util.net.SocketWrapperBase;

/** The parts of Tomcat that bodies and async requests call for, and that have no public accessor. */
final class Internals {
    private static final VarHandle INPUT = field(Request.class, "inputBuffer", InputBuffer.class);
    private static final VarHandle HOOK = field(org.apache.coyote.Request.class, "hook", ActionHook.class);
    private static final VarHandle SOCKET = field(AbstractProcessor.class, "socketWrapper", SocketWrapperBase.class);
    private static final VarHandle LOGS_FOUND = field(ContainerBase.class, "accessLogScanComplete", boolean.class);

    private static final Class<?> WRAPPER = wrapperClass();
    private static final Constructor<?> NEW_WRAPPER = WRAPPER.getDeclaredConstructors()[0];
    private static final VarHandle TASK = field(WRAPPER, "wrapped", Runnable.class);
    private static final VarHandle TASK_CONTEXT = field(WRAPPER, "context", Context.class);
    private static final VarHandle TASK_REQUEST = field(WRAPPER, "coyoteRequest", org.apache.coyote.Request.class);

    static {
        NEW_WRAPPER.setAccessible(true);
    }

    private Internals() {}

    /** The buffer behind the request's stream, reader, parameters and parts. */
    static InputBuffer inputOf(Request request) {
        return (InputBuffer) INPUT.get(request);
    }

    /** What the request asks about its connection: the protocol's processor, unless it has been replaced. */
    static ActionHook hookOf(Request request) {
        return (ActionHook) HOOK.getVolatile(request.getCoyoteRequest());
    }

    static void setHook(Request request, ActionHook hook) {
        HOOK.setVolatile(request.getCoyoteRequest(), hook);
    }

    static SocketWrapperBase<?> socketOf(AbstractProcessor processor) {
        return (SocketWrapperBase<?>) SOCKET.getVolatile(processor);
    }

    /** A container looks for its access logs only once, at its first request. */
    static void findLogsAgain(ContainerBase container) {
        LOGS_FOUND.setVolatile(container, false);
    }

    /** A copy of the wrapper that {@code AsyncContext.start} has put around a task, with a changed task inside. */
    static Runnable rewrap(Runnable wrapper, UnaryOperator<Runnable> change) {
        try {
            return (Runnable) NEW_WRAPPER.newInstance(
                    change.apply((Runnable) TASK.get(wrapper)), TASK_CONTEXT.get(wrapper), TASK_REQUEST.get(wrapper));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> wrapperClass() {
        try {
            return Class.forName(AsyncContextImpl.class.getName() + "$RunnableWrapper");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("Weir can't reach the wrapper of async tasks in this Tomcat", e);
        }
    }

    private static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Weir can't reach " + owner.getName() + "." + name + " in this Tomcat", e);
        }
    }
}
