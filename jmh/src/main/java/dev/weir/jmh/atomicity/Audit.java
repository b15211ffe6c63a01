package dev.weir.jmh.atomicity;

import dev.weir.jmh.contender.Limit;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/**
 * Holds one key's calls to a {@link Promise}. Nobody knows when within a call the decision fell, so each count is of
 * what holds wherever it fell: a slow call or a pause can hide a fault, but never make one up.
 */
final class Audit {
    /** For the limiters whose clocks tick in milliseconds, once at each end of a span. */
    static final long SLACK = 2000;

    private final List<Call> admitted;
    private final List<Call> refused;
    private final Promise promise;
    private final long permits;
    private final long window;

    Audit(Collection<Call> calls, Promise promise, Limit limit) {
        admitted = calls.stream()
                .filter(Call::admitted)
                .sorted(Comparator.comparingLong(Call::end))
                .toList();
        refused = calls.stream().filter(call -> !call.admitted()).toList();
        this.promise = promise;
        permits = limit.permits();
        window = TimeUnit.MICROSECONDS.convert(limit.window());
    }

    long admitted() {
        return admitted.size();
    }

    /** The most that the promise allows from the first call to the last. */
    long allowed() {
        List<Call> all = Stream.concat(admitted.stream(), refused.stream()).toList();
        long first = all.stream().mapToLong(Call::start).min().orElseThrow();
        return allows(all.stream().mapToLong(Call::end).max().orElseThrow() - first);
    }

    /** The most that were admitted within one window's length, wherever it begins. */
    long mostInSpan() {
        return worstSpan((count, span) -> span + SLACK < window ? count : 0);
    }

    /** By how much the worst span, of any length, is over the promise. */
    long overshoot() {
        return worstSpan((count, span) -> count - allows(span));
    }

    long wronglyRefused() {
        return refused.stream().filter(call -> !mayHaveBeenFull(call)).count();
    }

    private long allows(long span) {
        return promise.allows(span + SLACK, permits, window);
    }

    private long worstSpan(LongBinaryOperator scoreOfCountAndSpan) {
        long worst = 0;
        for (Call first : admitted) {
            long count = 0;
            for (Call call : admitted) {
                if (call.start() >= first.start()) {
                    worst = Math.max(worst, scoreOfCountAndSpan.applyAsLong(++count, call.end() - first.start()));
                }
            }
        }
        return worst;
    }

    private boolean mayHaveBeenFull(Call refusal) {
        long taken = 0;
        for (int i = admitted.size() - 1; i >= 0; i--) {
            Call call = admitted.get(i);
            if (call.start() <= refusal.end()) {
                long age = Math.max(0, refusal.start() - call.end() - SLACK);
                if (promise.inUse(++taken, age, permits, window) > permits - 1) {
                    return true;
                }
            }
        }
        return false;
    }
}
