package dev.weir.order;

import dev.weir.report.Order;
import dev.weir.request.Request;
import dev.weir.store.shared.Notice;
import dev.weir.time.Micros;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * This node's copy of the orders. One that is given here holds here at once, and is kept apart until the shared board
 * has it, so an outage delays it for the others but doesn't lose it.
 */
public final class Orders {
    public static final int MOST = 1000;

    /** For a node that was cut off, which would otherwise take a withdrawn order for one that the store has lost. */
    private static final long WITHDRAWAL_KEPT = 86_400 * Micros.SECOND;

    /** The clocks by which the store and this node see an order end differ a little. */
    private static final long NEARLY_OVER = 5 * Micros.SECOND;

    private final LongSupplier clock;
    private final boolean shared;
    private final Map<String, Decree> known = new HashMap<>();

    private final Map<String, Decree> unsent = new HashMap<>();

    private final Map<String, String> consoles = new HashMap<>();
    private volatile List<String> spared = List.of();
    private volatile @Nullable Standing standing;

    public Orders(LongSupplier clock, boolean shared) {
        this.clock = clock;
        this.shared = shared;
    }

    /** The orders in force. There are usually none, which costs one read. */
    public @Nullable Standing standing() {
        Standing current = standing;
        return current == null || clock.getAsLong() < current.firstEnd() ? current : without(current);
    }

    /** Of the threads that find the orders out of date, only the first arranges them anew. */
    @SuppressWarnings("ReferenceEquality") // identity is meant
    private synchronized @Nullable Standing without(Standing outdated) {
        return standing == outdated ? arrange() : standing;
    }

    public boolean spares(Request request) {
        for (String contextPath : spared) {
            // An application's own filter sees no other's requests.
            if (request.base().isEmpty() && request.path().startsWith(contextPath)) {
                String rest = request.path().substring(contextPath.length()) + '/';
                if (rest.startsWith("/") && !rest.contains("/../")) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The root is never spared, since that would be everything. */
    public synchronized void spare(String console, String contextPath) {
        consoles.compute(console, (id, before) -> contextPath.length() > 1 ? contextPath : null);
        spared = List.copyOf(consoles.values());
    }

    /**
     * Gives an order, in place of any on the same subject.
     *
     * @throws IllegalArgumentException if there are too many
     */
    public synchronized void give(Subject subject, String who, long micros) {
        if (list().size() >= MOST && !has(subject)) {
            throw new IllegalArgumentException(
                    "there are " + MOST + " orders already; lift some, or list addresses under 'deny' in the rules");
        }
        change(subject, who, micros);
    }

    public synchronized boolean has(Subject subject) {
        Decree decree = merged().get(subject.name());
        return decree != null && decree.holdsAt(clock.getAsLong());
    }

    /** The banned networks that hold all of a subject's addresses, as they are listed. */
    public List<String> covering(Subject subject) {
        Standing current = standing();
        if (current == null || !(subject instanceof Subject.Clients inner)) {
            return List.of();
        }
        return current.all.stream()
                .map(Decree::subject)
                .filter(banned -> banned instanceof Subject.Clients outer
                        && outer.network().contains(inner.network().first())
                        && outer.network().contains(inner.network().last()))
                .map(Subject::text)
                .toList();
    }

    public synchronized void withdraw(Subject subject) {
        change(subject, "", shared ? WITHDRAWAL_KEPT : 0);
    }

    /** The time makes the revision, so that nodes that can't hear each other still agree on which order was later. */
    private void change(Subject subject, String who, long micros) {
        long now = clock.getAsLong();
        Decree before = merged().get(subject.name());
        long revision = Math.max(now, before == null ? 0 : before.revision() + 1);
        (shared ? unsent : known).put(subject.name(), new Decree(subject, revision, who, now + micros));
        arrange();
    }

    public List<Order> list() {
        Standing current = standing();
        long now = clock.getAsLong();
        return current == null
                ? List.of()
                : current.all.stream()
                        .map(decree -> new Order(
                                decree.subject().kind(),
                                decree.subject().text(),
                                decree.who(),
                                decree.secondsLeft(now)))
                        .toList();
    }

    public synchronized List<Decree> unsent() {
        return List.copyOf(unsent.values());
    }

    public Notice noticeOf(Decree decree) {
        return decree.notice(clock.getAsLong());
    }

    /** Takes the whole board, as it was once {@code sent} had been posted. */
    public synchronized void receive(List<Decree> sent, List<Notice> board) {
        long now = clock.getAsLong();
        Map<String, Decree> held = merged();
        sent.forEach(decree -> unsent.remove(decree.subject().name(), decree));
        known.clear();
        for (Notice notice : board) {
            try {
                known.put(notice.name(), Decree.of(notice, now));
            } catch (IllegalArgumentException e) {
                // A newer version's kind of order, which must not cost this node the others.
            }
        }
        held.forEach((name, ours) -> {
            Decree theirs = known.get(name);
            if (theirs != null && theirs.revision() >= ours.revision()) {
                unsent.remove(name);
            } else if (ours.until() > now + NEARLY_OVER) {
                // The store has lost it, as when Redis restarts, or a node that was behind has overwritten it.
                unsent.put(name, ours);
            }
        });
        arrange();
    }

    private Map<String, Decree> merged() {
        Map<String, Decree> merged = new HashMap<>(known);
        merged.putAll(unsent);
        return merged;
    }

    private synchronized @Nullable Standing arrange() {
        long now = clock.getAsLong();
        known.values().removeIf(decree -> decree.until() <= now);
        List<Decree> live =
                merged().values().stream().filter(decree -> decree.holdsAt(now)).toList();
        Standing arranged = live.isEmpty() ? null : new Standing(live);
        standing = arranged;
        return arranged;
    }
}
