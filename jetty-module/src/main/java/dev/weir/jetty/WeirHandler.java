package dev.weir.jetty;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.ThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * Applies a rules file to the requests of all handlers behind it. No thread waits for the store or for a delay.
 *
 * <pre>{@code
 * server.setHandler(contexts);
 * server.insertHandler(new WeirHandler(Path.of("weir.yaml")));
 * }</pre>
 *
 * <p>Paths in the rules start at the server's root. Rules that need the user or the session are decided behind each
 * context's authenticator, by a hook that this handler adds while the context starts.
 */
public final class WeirHandler extends Handler.Wrapper {
    private final @Nullable Path config;
    private final BlindSpots blindSpots = new BlindSpots(this);
    private final Hooks hooks = new Hooks(this, blindSpots);
    private volatile @Nullable Weir weir;

    /** A handler that loads its rules when it starts. If they can't work, the server does not start. */
    public WeirHandler(Path config) {
        this.config = Objects.requireNonNull(config, "config");
        hooks.watch(this);
    }

    /** A handler for rules that the caller has loaded, and will close. */
    public WeirHandler(Weir weir) {
        config = null;
        this.weir = Objects.requireNonNull(weir, "weir");
        hooks.watch(this);
    }

    /**
     * Accepts rules with {@code attribute:}. Say so only if handlers or authenticators set those attributes, since an
     * application's filters run after Weir has decided.
     */
    public void setHandlersSetAttributes(boolean handlersSetAttributes) {
        blindSpots.handlersSetAttributes = handlersSetAttributes;
    }

    /**
     * Names, by context path, the applications that may run although they sign their users in with Spring Security or
     * Shiro. Rules that need a user count their requests as anonymous, and cache hits are served in front of their
     * filters.
     */
    public void setAnonymousApplications(String... contextPaths) {
        blindSpots.anonymousApplications = List.of(contextPaths);
    }

    /** The running rules, for their limiters. */
    public Weir getWeir() {
        return Objects.requireNonNull(weir, "the handler has not started");
    }

    @Override
    protected void doStart() throws Exception {
        try {
            if (config != null) {
                weir = load(config);
            }
            blindSpots.insideNestedContext = Hooks.startingInsideNestedContext();
            getWeir().gate().attach(blindSpots);
            hooks.watchDeployers(getServer());
            super.doStart();
        } catch (Exception e) {
            if (e instanceof RulesException) {
                JettyLog.LOG.error("Weir can't start: {}", e.getMessage());
            }
            close();
            throw e;
        }
        if (config != null) {
            JettyLog.LOG.info("Weir applies the rules in {}", config);
        }
    }

    private Weir load(Path file) {
        Weir.Builder builder = Weir.builder().log(new JettyLog());
        if (getServer().getThreadPool() instanceof ThreadPool.SizedThreadPool pool) {
            builder.workers(pool.getMaxThreads());
        }
        return builder.load(file);
    }

    @Override
    protected void doStop() throws Exception {
        try {
            super.doStop();
        } finally {
            close();
        }
    }

    private void close() {
        Weir running = weir;
        if (running != null) {
            running.gate().detach(blindSpots);
            if (config != null) {
                running.close();
            }
        }
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        Handler next = getHandler();
        if (next == null) {
            return false;
        }
        Passage passage = new Passage(this, request, response);
        Recorder recorder = passage.follow();
        return recorder == null
                ? enter(passage, response, callback, next)
                : enter(passage, recorder, recorder.callback(callback), next);
    }

    private static boolean enter(Passage passage, Response response, Callback callback, Handler next) throws Exception {
        if (!passage.needsIdentity()) {
            return new Step(passage, passage, response, callback).take(null, next);
        }
        if (!Hooks.identifies(next)) {
            return new Step(passage, passage, response, callback).take(new CoreIdentity(passage), next);
        }
        Backstop backstop = new Backstop(passage, response, callback);
        return new Step(passage, passage, backstop, backstop.callback()).take(null, next);
    }
}
