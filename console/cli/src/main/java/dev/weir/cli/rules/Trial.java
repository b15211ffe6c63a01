package dev.weir.cli.rules;

import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.log.Incident;
import dev.weir.node.DryRun;
import dev.weir.request.Completion;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import dev.weir.rule.Rules;
import dev.weir.setting.RulesException;
import dev.weir.time.Timer;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The real gate in simulated time: requests queue, wait and work as they would, but nothing sleeps. */
public final class Trial {
    /** Past this, a request ends as it starts. Only durations in the wrong unit come near it. */
    private static final int MAX_AT_WORK = 50_000;

    private final DryRun run;
    private final Timer timer = this::schedule;
    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::number));
    private long scheduled;
    private long cutShort;
    private long now;

    private record Event(long time, long number, Runnable task) {}

    public Trial(Rules rules, long storeBytes, Consumer<Incident> witness) {
        try {
            run = new DryRun(rules, () -> now, storeBytes, witness);
        } catch (IllegalArgumentException e) {
            throw new RulesException("the rules don't fit the memory store: " + e.getMessage());
        }
    }

    /** Microseconds since the epoch. */
    public long now() {
        return now;
    }

    /** Lets all that is due by then happen. */
    public void advanceTo(long time) {
        while (!events.isEmpty() && events.element().time <= time) {
            step();
        }
        now = Math.max(now, time);
    }

    /** Lets every request come to its end. */
    public void finish() {
        while (!events.isEmpty()) {
            step();
        }
    }

    private void step() {
        Event event = events.remove();
        now = event.time;
        event.task.run();
    }

    private void schedule(Runnable task, long delayMicros) {
        events.add(new Event(now + delayMicros, scheduled++, task));
    }

    /** If the request is admitted, it works for {@code micros} and then ends as {@code ending} says. */
    public CompletableFuture<Verdict> send(Request request, Identity identity, Completion ending, long micros) {
        Visit visit = run.gate().open(request);
        CompletableFuture<Verdict> verdict = visit.decide(identity, timer);
        if (!visit.needsCompletion()) {
            return verdict;
        }
        return verdict.whenComplete((decided, failure) -> {
            if (decided instanceof Verdict.Pass) {
                boolean room = events.size() < MAX_AT_WORK;
                if (!room && micros > 0 && visit.holdsWork()) {
                    cutShort++;
                }
                schedule(() -> visit.complete(ending), room ? micros : 0);
            }
        });
    }

    /** How many requests ended as they started, because too many were at work. */
    public long cutShort() {
        return cutShort;
    }

    public long delayedBy(String rule) {
        return run.counts(rule).delayed.sum();
    }

    public long evictions() {
        return run.evictions();
    }
}
