package dev.weir.console.site;

import dev.weir.address.Address;
import dev.weir.address.Network;
import dev.weir.key.KeyText;
import dev.weir.report.Order;
import dev.weir.report.Report;
import dev.weir.report.Usage;
import dev.weir.report.WeirMXBean;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The nodes that share a store and a namespace, as seen at one moment through those of them that are in this JVM. */
public final class Site {
    private final String name;
    private final List<Instance> instances;

    Site(String name, List<Instance> instances) {
        this.name = name;
        this.instances = instances;
    }

    public String name() {
        return name;
    }

    /** The reports of the nodes in this JVM. */
    public List<Report> local() {
        return instances.stream().map(Instance::own).toList();
    }

    /** Every node's report, once. Those in this JVM come first, and are fresh. */
    public List<Report> nodes() {
        Map<String, Report> nodes = new LinkedHashMap<>();
        local().forEach(report -> nodes.put(report.id(), report));
        instances.forEach(instance -> instance.nodes().forEach(report -> nodes.putIfAbsent(report.id(), report)));
        return List.copyOf(nodes.values());
    }

    public List<Order> orders() {
        return instances.get(0).bean().getOrders();
    }

    /** The ordered bans that name a key, or cover an address. No counter shows them. */
    public List<Order> bansOn(String key) {
        String given = key.strip();
        Address address = Address.parse(given.replaceAll("^ip=|/\\d+$", ""));
        return orders().stream()
                .filter(order -> order.kind().equals("ban"))
                .filter(order -> order.subject().contains("=")
                        ? order.subject().equals(given) || order.subject().endsWith("=" + KeyText.escape(given))
                        : address != null && Network.parse(order.subject()).contains(address))
                .toList();
    }

    /**
     * Gives an order. While the store is away no node passes it on, so each one in this JVM is told.
     *
     * @param rule the one that the order concerns, or empty
     * @return whether it reaches all nodes now
     */
    public boolean order(String rule, Predicate<WeirMXBean> order) {
        return having(rule).stream().map(Instance::bean).anyMatch(order);
    }

    /** Asks under each different rules file in this JVM, since a node knows only its own rules' counters. */
    public List<Usage> usage(String rule, Function<WeirMXBean, List<Usage>> ask) {
        Set<String> digests = new HashSet<>();
        Set<List<String>> seen = new HashSet<>();
        List<Usage> all = new ArrayList<>();
        for (Instance instance : having(rule)) {
            if (digests.add(instance.own().source().digest())) {
                ask.apply(instance.bean()).stream()
                        .filter(usage -> seen.add(List.of(usage.rule(), usage.key(), usage.limit())))
                        .forEach(all::add);
            }
        }
        return all;
    }

    /** All of them if none has the rule, so that the engine says what is wrong. */
    private List<Instance> having(String rule) {
        List<Instance> having =
                instances.stream().filter(instance -> instance.has(rule)).toList();
        return having.isEmpty() ? instances : having;
    }
}
