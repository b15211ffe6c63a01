package dev.weir.order;

import dev.weir.store.shared.Notice;
import dev.weir.time.Micros;

/**
 * An order as a node holds it.
 *
 * @param revision of two on one subject, the higher is the later
 * @param who empty if it takes an order back
 * @param until by this node's clock
 */
public record Decree(Subject subject, long revision, String who, long until) {

    /**
     * Reads what {@link #notice} wrote.
     *
     * @throws IllegalArgumentException if this version doesn't know such an order
     */
    static Decree of(Notice notice, long now) {
        String[] text = notice.text().split(" ", 2);
        return new Decree(
                Subject.named(notice.name()),
                Long.parseLong(text[0]),
                text.length == 1 ? "" : text[1],
                now + notice.millis() * 1000);
    }

    /** This is a stored format. */
    Notice notice(long now) {
        return new Notice(subject.name(), revision + " " + who, Math.max(0, (until - now) / 1000));
    }

    boolean holdsAt(long time) {
        return !who.isEmpty() && until > time;
    }

    public long secondsLeft(long now) {
        return Math.max(1, Micros.toSeconds(until - now));
    }
}
