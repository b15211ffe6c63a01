package dev.weir.node;

import dev.weir.report.WeirMXBean;
import dev.weir.store.shared.SharedStore;
import dev.weir.time.Loop;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** What goes on around a node while it runs: reloads, its MBean, and word to and from the other nodes. */
public final class Services implements AutoCloseable {
    private final Reloads reloads;
    private final Deque<Runnable> stops = new ArrayDeque<>();

    /** Follows {@code file}, if the node's rules came from one. */
    public Services(Node node, Optional<Path> file) {
        reloads = new Reloads(node, file);
        Reporter reporter = new Reporter(node, reloads);
        Optional<Fleet> fleet = node.engine().store() instanceof SharedStore shared
                ? Optional.of(new Fleet(shared, node.engine().orders(), reporter))
                : Optional.empty();
        register(new Desk(node, reporter, fleet), node.context.namespace(), reporter.id);
        fleet.ifPresent(others -> {
            // Before the first request, or a restart would open what is closed.
            others.exchangeOrders();
            stops.push(others::leave);
            start("weir-orders", others::followOrders);
            start("weir-reports", others::postReport);
        });
        if (file.isPresent()) {
            start("weir-reload", () -> {
                node.engine().figures().tick();
                return reloads.look();
            });
        }
    }

    private void start(String name, Loop.Step step) {
        Loop loop = new Loop(name, step);
        loop.start();
        stops.push(loop::stop);
    }

    private void register(Desk desk, String namespace, String id) {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        try {
            ObjectName name =
                    new ObjectName("dev.weir:type=Weir,namespace=" + ObjectName.quote(namespace) + ",id=" + id);
            server.registerMBean(new StandardMBean(desk, WeirMXBean.class, true), name);
            stops.push(() -> unregister(server, name));
        } catch (JMException e) {
            throw new IllegalStateException("Weir's MBean can't be registered", e);
        }
    }

    private static void unregister(MBeanServer server, ObjectName name) {
        try {
            server.unregisterMBean(name);
        } catch (JMException e) {
            // Someone else has, which is all that was wanted.
        }
    }

    public void reload() {
        reloads.now();
    }

    @Override
    public synchronized void close() {
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
    }
}
