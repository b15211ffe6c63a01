package dev.weir.tomcat;

import dev.weir.gate.Demands;
import dev.weir.gate.Gate;
import dev.weir.request.Identity.Fact;
import dev.weir.request.SignInFilter;
import dev.weir.setting.RulesException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.catalina.Container;
import org.apache.catalina.ContainerEvent;
import org.apache.catalina.ContainerListener;
import org.apache.catalina.Context;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.tomcat.util.descriptor.web.FilterMap;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.jspecify.annotations.Nullable;

/** Puts the {@link Checkpoint} and the {@link Backstop} into every application under a valve, each time that one starts. */
final class Applications implements ContainerListener, LifecycleListener, Gate.Adapter {
    private static final Set<String> ADDRESS_FILTERS = Set.of(
            "org.apache.catalina.filters.RemoteAddrFilter",
            "org.apache.catalina.filters.RemoteCIDRFilter",
            "org.apache.catalina.filters.RemoteHostFilter");

    private final String attribute;
    private final Set<String> signInFilters = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private boolean filtersStated;
    private volatile @Nullable Container root;
    private volatile boolean signInMatters;

    Applications(String attribute) {
        this.attribute = attribute;
    }

    void afterFilters(String names) {
        filtersStated = true;
        signInFilters.addAll(List.of(names.strip().split("\\s*,\\s*", -1)));
    }

    void watch(Container container) {
        root = container;
        attach(container);
    }

    private void attach(Container container) {
        if (container instanceof Context) {
            container.addLifecycleListener(this);
        } else {
            container.addContainerListener(this);
            List.of(container.findChildren()).forEach(this::attach);
        }
    }

    void forget(Container container) {
        container.removeLifecycleListener(this);
        container.removeContainerListener(this);
        List.of(container.findChildren()).forEach(this::forget);
    }

    @Override
    public void containerEvent(ContainerEvent event) {
        if (event.getType().equals(Container.ADD_CHILD_EVENT)) {
            attach((Container) event.getData());
        }
    }

    @Override
    public void lifecycleEvent(LifecycleEvent event) {
        Context context = (Context) event.getLifecycle();
        if (event.getType().equals(Lifecycle.BEFORE_START_EVENT)) {
            Checkpoint.define(context, attribute);
            Backstop.addTo(context, attribute);
        } else if (event.getType().equals(Lifecycle.START_EVENT) && Checkpoint.isDefined(context, attribute)) {
            Checkpoint.map(context, attribute, signInsOf(context), addressFiltersOf(context));
            report(context);
        }
    }

    /** Covers the applications that were running before the valve came. */
    void addBackstops() {
        running().forEach(context -> Backstop.addTo(context, attribute));
    }

    @Override
    public void check(Demands demands) {
        List<String> attributeRules = demands.rulesThatNeed(Fact.ATTRIBUTE);
        if (!attributeRules.isEmpty() && !filtersStated) {
            throw new RulesException("the rules " + attributeRules + " read request attributes, and the valve"
                    + " can't tell which filter sets them; name it, as in <Valve ... afterFilters=\"NAME\"/>, or write"
                    + " afterFilters=\"\" if a valve or the connector does");
        }
        Set<String> needy = new TreeSet<>();
        Stream.of(Fact.values()).map(demands::rulesThatNeed).forEach(needy::addAll);
        for (Context context : running()) {
            if (!needy.isEmpty() && !Checkpoint.isDefined(context, attribute)) {
                throw new RulesException("the rules " + needy + " need a filter in " + context
                        + ", which was running before the valve came; add the valve before the applications start");
            }
        }
    }

    @Override
    public void inForce(Demands demands) {
        signInMatters = Stream.of(Fact.USER, Fact.ATTRIBUTE)
                .anyMatch(fact -> !demands.rulesThatNeed(fact).isEmpty());
        running().forEach(this::report);
    }

    private List<Context> running() {
        return contextsUnder(root)
                .filter(context -> context.getState().isAvailable())
                .toList();
    }

    private static Stream<Context> contextsUnder(@Nullable Container container) {
        return container instanceof Context context
                ? Stream.of(context)
                : Stream.ofNullable(container)
                        .flatMap(parent -> Arrays.stream(parent.findChildren()))
                        .flatMap(Applications::contextsUnder);
    }

    private List<FilterMap> signInsOf(Context context) {
        return Arrays.stream(context.findFilterMaps()).filter(this::signsIn).toList();
    }

    /** Tomcat's filters that admit by address, but for those that the checkpoint stands behind. */
    private List<FilterMap> addressFiltersOf(Context context) {
        return Arrays.stream(context.findFilterMaps())
                .filter(map -> !signsIn(map)
                        && ADDRESS_FILTERS.contains(String.valueOf(
                                context.findFilterDef(map.getFilterName()).getFilterClass())))
                .toList();
    }

    private boolean signsIn(FilterMap map) {
        return signInFilters.contains(map.getFilterName())
                || SignInFilter.named(map.getFilterName()).isPresent();
    }

    /** Any filter might sign users in, so say for each application where they are taken from. */
    private void report(Context context) {
        if (!signInMatters) {
            return;
        }
        List<String> sources = new ArrayList<>();
        LoginConfig login = context.getLoginConfig();
        if (login != null
                && login.getAuthMethod() != null
                && !login.getAuthMethod().equals("NONE")) {
            sources.add(login.getAuthMethod() + " authentication");
        }
        signInsOf(context).stream()
                .map(map -> "the filter " + map.getFilterName())
                .distinct()
                .forEach(sources::add);
        String application = "the application /" + context.getPath().replaceFirst("^/", "");
        if (sources.isEmpty()) {
            TomcatLog.write(
                    Level.WARNING,
                    "Weir knows of no sign-in in " + application + ", so its visitors count as anonymous; if one of its"
                            + " filters signs users in or sets attributes, name it in the valve's afterFilters");
        } else {
            TomcatLog.write(
                    Level.INFO, "Weir identifies users of " + application + " after " + String.join(" and ", sources));
        }
    }
}
