package dev.weir.store.shared;

import static dev.weir.store.Eventually.eventually;

import dev.weir.store.Node;
import dev.weir.time.SystemClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Nodes on one {@link SimulatedServer}. */
@Timeout(120)
abstract class Simulation {
    static final Duration PATIENT = Duration.ofSeconds(60);
    static final Duration HASTY = Duration.ofMillis(500);

    final SimulatedServer server = new SimulatedServer();
    private final List<Node> nodes = new ArrayList<>();

    Node node(Duration timeout, String limiters) {
        Node node = new Node(
                "limiters: {" + limiters + "}", new SystemClock(), (file, context) -> server.connect(context, timeout));
        nodes.add(node);
        return node;
    }

    static void awaitLog(Node node, String text) {
        eventually(
                "the log says " + text,
                () -> node.log().get(node.log().size() - 1).contains(text));
    }

    @AfterEach
    void closeNodes() {
        nodes.forEach(Node::close);
    }
}
