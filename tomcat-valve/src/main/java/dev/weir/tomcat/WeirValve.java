package dev.weir.tomcat;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.catalina.Container;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.jspecify.annotations.Nullable;

/**
 * Applies a rules file to every request of an Engine, a Host or a Context. Paths are from the server's root.
 *
 * <p>Rules that need no identity are decided here, before authentication. The others are decided inside each
 * application, once the container and the application's sign-in filters have had their turn.
 */
public final class WeirValve extends ValveBase {
    /** Several valves may see one request, each with rules of its own. */
    private final String attribute = "dev.weir.passage:" + UUID.randomUUID();

    private final Applications applications = new Applications(attribute);
    private String config = "conf/weir.yaml";
    private volatile @Nullable Weir weir;

    public WeirValve() {
        super(true);
    }

    /** Sets the rules file, absolute or relative to {@code $CATALINA_BASE}. The default is {@code conf/weir.yaml}. */
    public void setConfig(String config) {
        this.config = config.strip();
    }

    /**
     * Names, with commas between them, the applications' filters that sign users in or set attributes. Those of Spring
     * Security and Shiro are known already.
     */
    public void setAfterFilters(String names) {
        applications.afterFilters(names);
    }

    /** Tomcat starts a container's children before its valves, so this is the last chance to meet them unstarted. */
    @Override
    public void setContainer(@Nullable Container container) {
        if (getContainer() != null) {
            applications.forget(getContainer());
        }
        super.setContainer(container);
        if (container != null) {
            applications.watch(container);
        }
    }

    @Override
    protected void startInternal() throws LifecycleException {
        Path file = container.getCatalinaBase().toPath().resolve(config);
        Weir.Builder builder = Weir.builder().log(TomcatLog::write);
        Workers.of(container).ifPresent(builder::workers);
        if (container instanceof Context context) {
            builder.namespace(context.getPath());
        }
        try {
            Weir loaded = builder.load(file);
            weir = loaded;
            loaded.gate().attach(applications);
            applications.addBackstops();
        } catch (RulesException e) {
            close();
            throw new LifecycleException("Weir can't start: " + e.getMessage());
        }
        TomcatLog.write(Level.INFO, "Weir applies the rules in " + file + " to " + container);
        super.startInternal();
    }

    @Override
    protected void stopInternal() throws LifecycleException {
        super.stopInternal();
        close();
    }

    /** The running rules, or null if the valve has not started. */
    @Nullable
    Weir weir() {
        return weir;
    }

    private void close() {
        Weir running = weir;
        weir = null;
        if (running != null) {
            running.close();
        }
    }

    /** A node that gets no more requests must still give back the permits that it shares with others. */
    @Override
    public void backgroundProcess() {
        Ending.ORPHANS.sweep();
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        invokeAt(this, request, response);
    }

    /** Acts at this valve's place in the pipeline, or at that of one of its relays. */
    void invokeAt(Valve place, Request request, Response response) throws IOException, ServletException {
        // Async dispatches come through again. Tomcat answers a malformed URI by itself, and maps it to nothing.
        boolean exempt =
                request.getAttribute(attribute) != null || (response.isError() && request.getContext() == null);
        Weir running = weir;
        if (exempt || Relay.takesOver(this, place, request)) {
            place.getNext().invoke(request, response);
        } else if (running == null) {
            // Embedded Tomcat only logs it when a valve that is added late fails to start.
            response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
        } else {
            Passage passage = new Passage(running.gate(), request);
            // Set this way, the attribute is not listed, and no application's listener hears of it.
            request.getCoyoteRequest().setAttribute(attribute, passage);
            passage.begin(place);
        }
    }
}
