package dev.weir.cli.replay;

import dev.weir.cli.log.Column;
import dev.weir.cli.log.Field;
import dev.weir.cli.log.Logs;
import dev.weir.cli.rules.Loading;
import dev.weir.cli.rules.Trial;
import dev.weir.gate.Verdict;
import dev.weir.log.Incident;
import dev.weir.rule.Rules;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of some logs through a rules file. A second thread reads and measures ahead of the one that decides. */
public final class Replay {
    private static final long STORE_BYTES_PER_KEY = 128;
    private static final long LEAST_STORE_BYTES = 64L << 20;

    /** So that neither thread waits when the other is held up for a moment. */
    private static final int BATCHES_AHEAD = 6;

    final Rules rules;
    final Logs logs;
    final Options options;
    final Arrivals arrivals;
    final Survey survey;
    final Refusals refusals;
    final Trial trial;
    long delayed;
    private @Nullable Arrival current;
    private @Nullable Throwable failure;

    public Replay(Rules file, Logs logs, Options options) {
        this.logs = logs;
        this.options = options;
        boolean knowsHost = options.host() != null || logs.tell(new Column(Field.HOST));
        List<Coverage> coverages = file.rules().stream()
                .map(rule -> new Coverage(rule, logs, knowsHost))
                .toList();
        rules = Loading.with(
                file,
                coverages.stream()
                        .flatMap(coverage -> Stream.ofNullable(coverage.tested))
                        .toList());
        arrivals = new Arrivals(logs, rules, options);
        survey = new Survey(rules, coverages, options.maxKeys());
        refusals = new Refusals(options.maxKeys());
        long storeBytes = Math.max(
                Math.max(LEAST_STORE_BYTES, rules.counters().size() * (64L << 10)),
                options.maxKeys() * STORE_BYTES_PER_KEY);
        trial = new Trial(rules, storeBytes, this::witness);
    }

    private void witness(Incident incident) {
        refusals.add(incident, trial.now(), current);
    }

    /** Takes a {@code reader} of one thread, and tells {@code progress} now and then how many requests are done. */
    public Report run(Executor reader, LongConsumer progress) {
        Queue<CompletableFuture<List<Arrival>>> coming = new ArrayDeque<>();
        for (long played = 0; ; ) {
            while (coming.size() < BATCHES_AHEAD) {
                coming.add(CompletableFuture.supplyAsync(this::surveyed, reader));
            }
            List<Arrival> batch = join(coming.remove());
            if (batch.isEmpty()) {
                break;
            }
            batch.forEach(this::play);
            played += batch.size();
            progress.accept(played);
        }
        coming.forEach(Replay::join);
        trial.finish();
        survey.finish();
        if (failure != null) {
            throw new IllegalStateException("the engine failed on a request", failure);
        }
        return new Reporter(this).report();
    }

    private static List<Arrival> join(CompletableFuture<List<Arrival>> batch) {
        try {
            return batch.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private List<Arrival> surveyed() {
        List<Arrival> batch = arrivals.nextBatch();
        batch.forEach(survey::see);
        return batch;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback keeps any failure
    private void play(Arrival arrival) {
        trial.advanceTo(arrival.time());
        current = arrival;
        CompletableFuture<Verdict> verdict =
                trial.send(arrival.request(), arrival, arrival, arrival.entry().duration());
        current = null;
        if (!verdict.isDone() || verdict.isCompletedExceptionally()) {
            verdict.whenComplete((decided, thrown) -> {
                delayed += decided instanceof Verdict.Pass ? 1 : 0;
                failure = thrown == null ? failure : thrown;
            });
        }
    }
}
