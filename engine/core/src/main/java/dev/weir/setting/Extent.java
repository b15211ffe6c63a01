package dev.weir.setting;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** Measures YAML before anything is built from it, since a few aliases can stand for gigabytes. */
final class Extent {
    static final int MAX_SIZE = 4 << 20;
    private static final int MAX_DEPTH = 50;

    private record Open(Optional<Anchor> anchor, long start) {}

    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<Anchor, Long> sizes = new HashMap<>();
    private long size;

    private Extent() {}

    static void check(Iterable<Event> events, Source source) {
        Extent extent = new Extent();
        for (Event event : events) {
            extent.add(event);
            int line = event.getStartMark().map(Mark::getLine).orElse(0) + 1;
            if (extent.open.size() > MAX_DEPTH) {
                throw source.error(line, "lists or blocks are nested more than " + MAX_DEPTH + " deep");
            }
            if (extent.size > MAX_SIZE) {
                throw source.error(
                        line, "with its aliases written out, a rules file is at most " + (MAX_SIZE >> 20) + "MB");
            }
        }
    }

    private void add(Event event) {
        if (event instanceof CollectionStartEvent start) {
            open.push(new Open(start.getAnchor(), size++));
            // An alias inside what it refers to never ends.
            start.getAnchor().ifPresent(anchor -> sizes.put(anchor, (long) MAX_SIZE));
        } else if (event instanceof CollectionEndEvent) {
            Open ended = open.pop();
            ended.anchor.ifPresent(anchor -> sizes.put(anchor, size - ended.start));
        } else if (event instanceof ScalarEvent scalar) {
            long length = scalar.getValue().length() + 1L;
            size += length;
            scalar.getAnchor().ifPresent(anchor -> sizes.put(anchor, length));
        } else if (event instanceof AliasEvent alias) {
            size += sizes.getOrDefault(alias.getAlias(), 0L);
        }
    }
}
