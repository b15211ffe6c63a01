package dev.weir.jetty;

import dev.weir.gate.Demands;
import dev.weir.gate.Gate;
import dev.weir.request.Identity.Fact;
import dev.weir.setting.RulesException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.server.Context;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/** Keeps rules and applications apart, whichever comes second, if the rules need what Weir can't see there. */
final class BlindSpots implements Gate.Adapter {
    private final WeirHandler owner;

    /** Not read from the tree, which a redeployed context joins only after it has started. */
    private final Set<ContextHandler> running = ConcurrentHashMap.newKeySet();

    /** The running handlers that sign nobody in, and what the log calls each. */
    private final Map<LifeCycle, String> withoutLogin = new ConcurrentHashMap<>();

    volatile boolean handlersSetAttributes;
    volatile boolean insideNestedContext;
    volatile List<String> anonymousApplications = List.of();

    BlindSpots(WeirHandler owner) {
        this.owner = owner;
    }

    @Override
    public void check(Demands demands) {
        if (!handlersSetAttributes) {
            refuse(
                    demands.rulesThatNeed(Fact.ATTRIBUTE),
                    "a request attribute, but Weir decides before an application's filters can set one. Use Weir's"
                            + " servlet filter behind the filter that sets it. If a Jetty handler or authenticator"
                            + " sets it, say so with weir.handlersSetAttributes=true");
        }
        List<String> userRules = demands.rulesThatNeed(Fact.USER);
        if (insideNestedContext) {
            String why = ", which can't be seen from inside an ee8 or ee9 context. Put the handler in front of it";
            refuse(userRules, "the user" + why);
            refuse(demands.rulesThatNeed(Fact.SESSION), "the session" + why);
        }
        running.forEach(context -> refuseUnseenUsers(userRules, context));
    }

    private static void refuse(List<String> rules, String why) {
        if (!rules.isEmpty()) {
            throw new RulesException("rule '" + rules.get(0) + "' needs " + why);
        }
    }

    @Override
    public void inForce(Demands demands) {
        withoutLogin.values().forEach(name -> warnOfNoLogin(demands.rulesThatNeed(Fact.USER), name));
    }

    /** Keeps an application from serving if its users would count as anonymous and nobody has agreed to that. */
    void started(ContextHandler context) {
        running.add(context);
        try {
            refuseUnseenUsers(userRules(), context);
        } catch (RulesException e) {
            running.remove(context);
            // A deployer may leave a context in place that failed to start.
            context.setAvailable(false);
            JettyLog.LOG.error("Weir can't protect {}: {}", context.getContextPath(), e.getMessage());
            throw e;
        }
    }

    private void refuseUnseenUsers(List<String> rules, ContextHandler context) {
        String path = context.getContextPath();
        if (rules.isEmpty() || anonymousApplications.contains(path)) {
            return;
        }
        SignInFilters.in(context).ifPresent(filter -> {
            throw new RulesException("the rules " + rules + " need the user, but " + path
                    + " signs its users in with the filter "
                    + filter + ", which runs after Weir has decided. Put those rules in Weir's servlet filter behind"
                    + " it. If they don't cover this application, or may count its users as anonymous, say so with"
                    + " weir.anonymousApplications=" + path);
        });
    }

    /** Such an application may be public, or may sign its users in by an unknown filter, which no hook stands behind. */
    void startedWithoutLogin(LifeCycle handler, @Nullable Context context) {
        String name = context == null ? "a handler" : String.valueOf(context.getContextPath());
        withoutLogin.put(handler, name);
        warnOfNoLogin(userRules(), name);
    }

    void stopping(LifeCycle handler) {
        withoutLogin.remove(handler);
        if (handler instanceof ContextHandler context) {
            running.remove(context);
        }
    }

    private static void warnOfNoLogin(List<String> rules, String name) {
        if (!rules.isEmpty()) {
            JettyLog.LOG.warn(
                    "Jetty signs nobody in to {}, so the rules {} count its requests as anonymous. If it signs users in"
                            + " by itself, put those rules in Weir's servlet filter",
                    name,
                    rules);
        }
    }

    private List<String> userRules() {
        return owner.getWeir().gate().demands().rulesThatNeed(Fact.USER);
    }
}
