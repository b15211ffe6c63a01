package dev.weir.node;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Starts nodes for a test, and stops them after it. */
abstract class Nodes {
    @TempDir
    Path folder;

    private final List<Running> started = new ArrayList<>();

    Running start(String rules) {
        return keep(new Running(folder.resolve("weir.yaml"), rules));
    }

    Running keep(Running node) {
        started.add(node);
        return node;
    }

    @AfterEach
    void stop() {
        started.forEach(Running::close);
    }
}
