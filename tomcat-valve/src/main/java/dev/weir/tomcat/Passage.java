package dev.weir.tomcat;

import dev.weir.cache.Capture;
import dev.weir.filter.ServletView;
import dev.weir.filter.Verdicts;
import dev.weir.gate.Gate;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.Contained;
import org.apache.catalina.Context;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.jspecify.annotations.Nullable;

/** One request's way from the valve through an application's filters. */
final class Passage {
    private final Request tomcats;
    private final Gate gate;
    private Visit visit;
    private String method;
    private boolean restored;
    private @Nullable Ending ending;
    private boolean signInAhead;
    private boolean entered;

    Passage(Gate gate, Request request) {
        tomcats = request;
        this.gate = gate;
        method = request.getMethod();
        visit = gate.open(new TomcatView(request));
    }

    /** Decides the rules that need no identity, and hands the request to the valve behind {@code place} if it passes. */
    void begin(Valve place) throws IOException, ServletException {
        Ending.ORPHANS.sweep();
        if (admits(((Contained) place).getContainer() instanceof Context)) {
            follow(() -> place.getNext().invoke(tomcats, tomcats.getResponse()));
        }
    }

    private boolean admits(boolean inApplication) throws IOException {
        Verdict verdict = visit.await(null);
        if (verdict instanceof Verdict.Pass) {
            return carryOut(verdict, tomcats, tomcats.getResponse());
        }
        if (visit.holdsWork()) {
            StandIn.removeAll(tomcats);
        }
        refuse(verdict, inApplication);
        return false;
    }

    private boolean carryOut(Verdict verdict, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        return Verdicts.carryOut(visit, verdict, request, response, Ending.ORPHANS);
    }

    private void follow(Ending.Rest rest) throws IOException, ServletException {
        if (visit.needsCompletion()) {
            ending = new Ending(visit, tomcats);
            ending.follow(rest);
        } else {
            rest.run();
        }
    }

    private void refuse(Verdict verdict, boolean inApplication) throws IOException {
        Response response = tomcats.getResponse();
        Context context = tomcats.getContext();
        // Tomcat may have rejected the request already, as it does TRACE, and be about to run an error page.
        if (response.isError()) {
            discardAnswer();
        }
        if (context == null || !context.getState().isAvailable()) {
            // Only an application's request can be suspended.
            tomcats.setAsyncSupported(false);
        }
        carryOut(verdict, tomcats.getRequest(), response);
        if (context != null && tomcats.isAsync() && !inApplication) {
            announce(context);
        }
    }

    /** Tomcat tells an application's listeners when a suspended request ends, so they must hear of its start too. */
    private void announce(Context context) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(context.getLoader().getClassLoader());
        try {
            context.fireRequestInitEvent(tomcats.getRequest());
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Decides the other rules if this is the place for it, and hands the request on if it passes. */
    void reach(Checkpoint.Place place, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (ending != null) {
            ending.reachedApplication();
        }
        if (place != Checkpoint.Place.BEHIND_SIGN_IN && !method.equals(tomcats.getMethod())) {
            beginAgain(() -> reach(place, request, response, chain));
            return;
        }
        if (place == Checkpoint.Place.SIGN_IN_AHEAD) {
            signInAhead = true;
            visit.applicationEntered();
        }
        if (place == Checkpoint.Place.ADDRESS_FILTER_AHEAD) {
            visit.bypassCache();
        }
        Checkpoint.Place deciding = signInAhead ? Checkpoint.Place.BEHIND_SIGN_IN : Checkpoint.Place.ENTRANCE;
        if (place == deciding && !entered) {
            entered = true;
            enter(request, response, chain);
        } else {
            chain.doFilter(request, response);
        }
        if (place == Checkpoint.Place.SIGN_IN_AHEAD) {
            leave(request);
        }
    }

    /** After a FORM login, the authenticator turns a GET back into the request that it saved, which has other rules. */
    private void beginAgain(Ending.Rest rest) throws IOException, ServletException {
        drop();
        ending = null;
        restored = true;
        method = tomcats.getMethod();
        visit = gate.open(new TomcatView(tomcats));
        if (admits(true)) {
            follow(rest);
        }
    }

    private void enter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Capture capture = null;
        if (visit.needsIdentity()) {
            // A forward may lead to the page that denies access, which has nothing to do with the URL's own.
            if (restored || request.getDispatcherType() != DispatcherType.REQUEST) {
                visit.bypassCache();
            }
            Verdict verdict = visit.await(new ServletView(request));
            if (!carryOut(verdict, request, response)) {
                return;
            }
            capture = verdict instanceof Verdict.Pass pass ? pass.capture() : null;
        }
        // A wrapper costs static files their sendfile, so a GET gets one only to be stored.
        if (ending != null && (capture != null || visit.mayPurge())) {
            ending.watch(capture, request, response, chain);
        } else {
            chain.doFilter(request, response);
        }
    }

    /**
     * Decides the rules that a request escaped because a sign-in filter answered it, as it does a login. The work is
     * done by now, but a refusal still keeps its result from the client, unless that has been sent. The cache's answer
     * is never sent from here, since the filter may have denied access.
     */
    private void leave(HttpServletRequest request) throws IOException {
        if (!visit.needsIdentity() || request.isAsyncStarted()) {
            return;
        }
        Verdict verdict = visit.await(new ServletView(request));
        Response response = tomcats.getResponse();
        if (verdict instanceof Verdict.Refusal && !response.isCommitted()) {
            discardAnswer();
            carryOut(verdict, request, response);
        }
    }

    /** Gives back whatever the request still holds, now that Tomcat is about to recycle it. */
    void drop() {
        if (ending != null) {
            ending.drop();
        }
        if (visit.isTarpitted() && tomcats.isAsync()) {
            tomcats.getAsyncContextInternal().fireOnComplete();
        }
    }

    private void discardAnswer() {
        Response response = tomcats.getResponse();
        response.setSuspended(false);
        response.reset();
        response.setErrorReported();
        if (response.isError()) {
            // Tomcat would end a suspended request at once, with its own answer.
            tomcats.setAsyncSupported(false);
        }
    }
}
