package dev.weir.filter;

import dev.weir.gate.Demands;
import dev.weir.gate.Gate;
import dev.weir.gate.Visit;
import dev.weir.request.Identity;
import dev.weir.request.SignInFilter;
import dev.weir.setting.RulesException;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import java.util.Collections;
import java.util.List;

/** Holds the rules against what a filter can see from its place in the chain. */
final class Placement implements Gate.Adapter {
    private static final String SHIRO_FAILURE = "shiroLoginFailure";

    /** Whether a request has shown that no known sign-in filter comes after this one. */
    private volatile boolean behindSignIn;

    @Override
    public void check(Demands demands) {
        List<String> blind = demands.rulesOnFormLogin();
        if (!blind.isEmpty()) {
            throw new RulesException("the rules " + blind + " are for j_security_check, which the container answers"
                    + " before any filter sees it; use the Tomcat valve or the Jetty module");
        }
    }

    @Override
    public void inForce(Demands demands) {}

    /**
     * Fails a request whose rules can't work in this place. The Servlet API doesn't tell the order of filters, so this
     * can't be done at start.
     */
    void checkOrder(Visit visit, ServletRequest request) throws ServletException {
        checkPasswordIsUntried(visit, request);
        checkUserIsKnown(visit, request);
    }

    /** Shiro passes only wrong passwords on. Refusing those would look like protection, and stop no guess. */
    private static void checkPasswordIsUntried(Visit visit, ServletRequest request) throws ServletException {
        if (visit.needsCompletion() && request.getAttribute(SHIRO_FAILURE) != null) {
            List<String> rules = visit.demands().rulesThatCountFailures();
            if (!rules.isEmpty()) {
                throw new ServletException("Shiro has checked this password before Weir saw it, so the rules " + rules
                        + " would stop no guess; map Weir in front of Shiro's filter");
            }
        }
    }

    private void checkUserIsKnown(Visit visit, ServletRequest request) throws ServletException {
        if (behindSignIn || !visit.needsIdentity() || request.getDispatcherType() != DispatcherType.REQUEST) {
            return;
        }
        List<String> attributes = Collections.list(request.getAttributeNames());
        for (FilterRegistration filter :
                request.getServletContext().getFilterRegistrations().values()) {
            boolean later = SignInFilter.named(filter.getName())
                    .filter(known -> attributes.stream().noneMatch(known::isMark))
                    .isPresent();
            if (later && filter.getUrlPatternMappings().contains("/*")) {
                refuse(visit.demands().rulesThatNeed(Identity.Fact.USER), filter.getName());
                return;
            }
        }
        behindSignIn = true;
    }

    private static void refuse(List<String> rules, String filter) throws ServletException {
        if (!rules.isEmpty()) {
            throw new ServletException("Weir is in front of the filter '" + filter + "', so the rules " + rules
                    + " would take its users for anonymous; map Weir behind it");
        }
    }
}
