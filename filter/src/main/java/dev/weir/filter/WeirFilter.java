package dev.weir.filter;

import dev.weir.Weir;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.node.RecordCaches;
import dev.weir.setting.RulesException;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a rules file to a web application's requests. Map it to {@code /*} with async support.
 *
 * <p>The rules come from {@code WEB-INF/weir.yaml}, or from the init parameter {@code config}: a path under
 * {@code WEB-INF/}, {@code classpath:} and a resource, or a file. The application finds the running {@link Weir}, for
 * its limiters, in the servlet context attribute {@code dev.weir.Weir}.
 */
public final class WeirFilter implements Filter {
    private final Orphans orphans = new Orphans();
    private final Placement placement = new Placement();
    private final boolean ownsWeir;
    private @Nullable Weir weir;
    private volatile @Nullable JettyPeer peer;
    private String seen = "";

    /** A filter that loads its rules when the container starts it. */
    public WeirFilter() {
        ownsWeir = true;
    }

    /** A filter for rules that the caller has loaded, and will close. */
    public WeirFilter(Weir weir) {
        ownsWeir = false;
        this.weir = Objects.requireNonNull(weir, "weir");
    }

    @Override
    public void init(FilterConfig config) throws ServletException {
        try {
            if (ownsWeir) {
                weir = RulesLocation.load(config);
            }
            running().gate().attach(placement);
        } catch (RulesException e) {
            destroy();
            throw new ServletException("Weir can't start: " + e.getMessage());
        }
        // An attribute follows a request into other applications, whose own filters must still see it.
        seen = "dev.weir.seen:" + config.getServletContext().getContextPath() + ":" + config.getFilterName();
        config.getServletContext().setAttribute(Weir.class.getName(), weir);
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Object earlier = request.getAttribute(seen);
        if (earlier == null) {
            request.setAttribute(seen, true);
            admit((HttpServletRequest) request, (HttpServletResponse) response, chain);
        } else if (earlier instanceof Course course && request.getDispatcherType() == DispatcherType.ASYNC) {
            course.dispatch(request, response, chain);
        } else {
            chain.doFilter(request, response);
        }
    }

    private void admit(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        orphans.sweep();
        FilterView view = new FilterView(request, peerLike(request));
        Visit visit = running().gate().open(view);
        placement.checkOrder(visit, request);
        Verdict verdict = visit.await(view);
        Course course = null;
        try {
            if (!Verdicts.carryOut(visit, verdict, request, response, orphans)) {
                return;
            }
            ReplayedRequest replay = view.replay();
            if (replay == null && !visit.needsCompletion()) {
                chain.doFilter(request, response);
                return;
            }
            course = new Course(visit, ((Verdict.Pass) verdict).capture(), request, replay, response, orphans);
        } finally {
            // A hit ends here, and so does a pass that couldn't be set on its course.
            if (course == null && visit.needsCompletion()) {
                visit.complete(new ServletCompletion(request, response, verdict instanceof Verdict.Pass, false));
            }
        }
        request.setAttribute(seen, course);
        course.run(chain);
    }

    /** Only a request can tell what kind of container this is. */
    private JettyPeer peerLike(HttpServletRequest request) {
        JettyPeer known = peer;
        if (known == null) {
            known = JettyPeer.like(request);
            peer = known;
        }
        return known;
    }

    private Weir running() {
        return Objects.requireNonNull(weir, "the filter was not initialised");
    }

    @Override
    public void destroy() {
        if (weir != null) {
            weir.gate().detach(placement);
            if (ownsWeir) {
                weir.close();
            }
        }
        RecordCaches.displace();
    }
}
