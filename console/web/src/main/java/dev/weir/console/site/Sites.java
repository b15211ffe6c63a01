package dev.weir.console.site;

import dev.weir.log.Log;
import dev.weir.report.Report;
import dev.weir.report.WeirMXBean;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerNotification;
import javax.management.MalformedObjectNameException;
import javax.management.NotificationListener;
import javax.management.ObjectName;

/** Finds the Weirs in this JVM, whatever class loaders they live in, and groups those that share their counters. */
public final class Sites implements AutoCloseable {
    private static final ObjectName WEIRS = pattern();

    private final MBeanServer server;
    private final String id = UUID.randomUUID().toString();
    private final Log log;
    private final NotificationListener arrivals;
    private final Set<ObjectName> unreadable = ConcurrentHashMap.newKeySet();

    /** By report id. Kept, so that a site neither splits nor changes its name while its store is away. */
    private final Map<String, String> siteNames = new HashMap<>();

    /** Until this is closed, no Weir in this JVM applies orders under {@code contextPath}. */
    public Sites(MBeanServer server, String contextPath, Log log) {
        this.server = server;
        this.log = log;
        arrivals = (notice, unused) -> {
            if (notice instanceof MBeanServerNotification change
                    && change.getType().equals(MBeanServerNotification.REGISTRATION_NOTIFICATION)
                    && WEIRS.apply(change.getMBeanName())) {
                spare(change.getMBeanName(), contextPath);
            }
        };
        try {
            server.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, arrivals, null, null);
        } catch (JMException e) {
            throw new IllegalStateException("every MBean server has a delegate", e);
        }
        server.queryNames(WEIRS, null).forEach(name -> spare(name, contextPath));
    }

    private static ObjectName pattern() {
        try {
            return new ObjectName(WeirMXBean.NAMES);
        } catch (MalformedObjectNameException e) {
            throw new IllegalStateException(e);
        }
    }

    private void spare(ObjectName name, String contextPath) {
        attempt(name, () -> proxy(name).spare(id, contextPath));
    }

    /** The sites as they are now, the one with the oldest instance first. */
    public List<Site> all() {
        List<Instance> instances = new ArrayList<>();
        Set<ObjectName> names = server.queryNames(WEIRS, null);
        unreadable.retainAll(names);
        for (ObjectName name : names) {
            attempt(name, () -> instances.add(Instance.read(proxy(name))));
        }
        instances.sort(Comparator.comparingLong(instance -> instance.own().started()));
        return group(instances);
    }

    private WeirMXBean proxy(ObjectName name) {
        return JMX.newMXBeanProxy(server, name, WeirMXBean.class);
    }

    /** One instance that is stopping, or of another version, must not hide the rest. */
    private void attempt(ObjectName name, Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            if (server.isRegistered(name) && unreadable.add(name)) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                log.write(Level.WARNING, "Weir's console can't read " + name + "; is it the same version? " + cause);
            }
        }
    }

    private synchronized List<Site> group(List<Instance> instances) {
        Set<String> running = new HashSet<>();
        instances.forEach(instance -> running.add(instance.own().id()));
        siteNames.keySet().retainAll(running);
        Map<String, List<Instance>> groups = new LinkedHashMap<>();
        for (Instance instance : instances) {
            String name = groups.entrySet().stream()
                    .filter(group -> group.getValue().stream().anyMatch(instance::sharesWith))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElseGet(() -> nameOf(instance.own()));
            siteNames.put(instance.own().id(), name);
            groups.computeIfAbsent(name, unused -> new ArrayList<>()).add(instance);
        }
        return groups.entrySet().stream()
                .map(group -> new Site(group.getKey(), group.getValue()))
                .toList();
    }

    private String nameOf(Report report) {
        String known = siteNames.get(report.id());
        if (known != null) {
            return known;
        }
        String plain = report.namespace().isEmpty() ? "default" : report.namespace();
        String name = plain;
        for (int number = 2; siteNames.containsValue(name); number++) {
            name = plain + "-" + number;
        }
        return name;
    }

    @Override
    public void close() {
        try {
            server.removeNotificationListener(MBeanServerDelegate.DELEGATE_NAME, arrivals);
        } catch (JMException e) {
            throw new IllegalStateException("closed twice", e);
        }
        server.queryNames(WEIRS, null).forEach(name -> spare(name, ""));
    }
}
