package dev.weir.log;

import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.time.Micros;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Writes a line for each refusal and ban. A client's text gets into it only through {@link KeyText}. */
public final class IncidentLog implements Consumer<Incident> {
    private final Log log;
    private final KeyText keyText;
    private final LongSupplier clock;

    /** Apart, so that a flood of refusals can't hide a ban, nor a shadow rule an enforcing one. */
    private final Throttle refusals = new Throttle();

    private final Throttle bans = new Throttle();
    private final Throttle shadowRefusals = new Throttle();
    private final Throttle shadowBans = new Throttle();

    public IncidentLog(Log log, KeyText keyText, LongSupplier clock) {
        this.log = log;
        this.keyText = keyText;
        this.clock = clock;
    }

    @Override
    public void accept(Incident incident) {
        if (incident.isBan()) {
            Throttle throttle = incident.shadow() ? shadowBans : bans;
            if (throttle.allowsLine()) {
                String end = " seconds=" + incident.banMicros() / Micros.SECOND;
                log.write(Level.WARNING, line("banned", incident) + end + throttle.skipped());
            }
        } else {
            Throttle throttle = incident.shadow() ? shadowRefusals : refusals;
            if (throttle.allowsLine()) {
                log.write(Level.INFO, line("refused", incident) + " cause=" + incident.cause() + throttle.skipped());
            }
        }
    }

    private String line(String event, Incident incident) {
        Key key = incident.key();
        return (incident.shadow() ? "weir shadow-" : "weir ")
                + event
                + (incident.address() == null ? "" : " address=" + incident.address())
                + " rule=" + incident.rule()
                + (incident.route() == null ? "" : " route=\"" + incident.route() + '"')
                + (key == null ? "" : " key=\"" + keyText.of(key) + '"');
    }

    /** So many lines a second. The next line says how many were left out. */
    private final class Throttle {
        private static final int LINES_PER_SECOND = 20;

        private final AtomicInteger lines = new AtomicInteger();
        private final LongAdder skipped = new LongAdder();
        private volatile long second;

        boolean allowsLine() {
            long now = clock.getAsLong() / Micros.SECOND;
            if (now != second) {
                second = now;
                lines.set(0);
            }
            if (lines.get() < LINES_PER_SECOND && lines.incrementAndGet() <= LINES_PER_SECOND) {
                return true;
            }
            skipped.increment();
            return false;
        }

        String skipped() {
            long missed = skipped.sumThenReset();
            return missed == 0 ? "" : " skipped=" + missed;
        }
    }
}
