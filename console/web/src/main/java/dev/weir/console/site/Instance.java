package dev.weir.console.site;

import dev.weir.report.Report;
import dev.weir.report.WeirMXBean;
import java.util.List;

/** A Weir in this JVM, with its own report and then those of the nodes that it sees. */
record Instance(WeirMXBean bean, List<Report> nodes) {

    static Instance read(WeirMXBean bean) {
        return new Instance(bean, bean.nodes());
    }

    Report own() {
        return nodes.get(0);
    }

    boolean sharesWith(Instance other) {
        return sees(other) || other.sees(this);
    }

    private boolean sees(Instance other) {
        return nodes.stream().anyMatch(node -> node.id().equals(other.own().id()));
    }

    boolean has(String rule) {
        return own().rules().stream().anyMatch(candidate -> candidate.name().equals(rule));
    }
}
