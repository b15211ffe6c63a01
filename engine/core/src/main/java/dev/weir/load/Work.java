package dev.weir.load;

import dev.weir.request.Completion;
import dev.weir.rule.Budget;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What a finished request amounted to.
 *
 * @param micros how long it took
 * @param costMicros the same, unless the application reported a cost
 */
public record Work(long micros, long costMicros, int status) {

    public static Work of(Completion completion, long micros) {
        Object reported = completion.attribute(Budget.COST);
        long cost = micros;
        if (reported instanceof Duration duration) {
            cost = TimeUnit.MICROSECONDS.convert(duration);
        } else if (reported instanceof Number millis) {
            cost = (long) (millis.doubleValue() * 1000);
        }
        return new Work(micros, cost, completion.status());
    }
}
