package dev.weir.cache;

import dev.weir.log.Log;
import dev.weir.log.OnceAMinute;
import dev.weir.setting.RulesException;
import dev.weir.store.shared.Contact;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Keeps in touch with the other nodes, on one thread: connects, trades purges, and knows whether the store is there. */
final class Peers implements Contact.Errand, AutoCloseable {
    private static final long POLL_MILLIS = 200;

    /** Lets a burst of purges travel together. */
    private static final Duration REST = Duration.ofMillis(10);

    final Shelf shelf;
    final PurgeFeed feed;
    private final Link link;
    private final Log log;
    private final Contact contact;
    private final Semaphore news = new Semaphore(0);
    private final OnceAMinute warning = new OnceAMinute();
    private boolean connected;
    private boolean outage;
    private volatile boolean up;

    Peers(Link link, Memory memory, Log log) {
        this.link = link;
        this.log = log;
        shelf = link.shelf();
        feed = new PurgeFeed(memory);
        connected = !link.dedicated();
        contact = new Contact("weir-cache", this, link.timeout(), log);
    }

    /**
     * Tries the store once, and goes on whether it is there or not.
     *
     * @throws RulesException if it can't work as it is set up
     */
    void start() {
        try {
            contact.start();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    boolean isUp() {
        return up;
    }

    /** Keeps requests from waiting for the store until it has answered in time again. */
    void timedOut() {
        up = false;
    }

    void purge(long label) {
        feed.purge(label);
        if (news.availablePermits() == 0) {
            news.release();
        }
    }

    /** Doesn't wait for a store that is known to be away. */
    boolean awaitPurges(Duration patience) {
        try {
            return feed.awaitLogged(up ? patience : Duration.ZERO);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Reports a store that answers but refuses, as a full one does. */
    void refused(Throwable failure) {
        if (up && warning.isDue()) {
            log.write(
                    Level.WARNING,
                    "The cache-store failed a call, so a response wasn't shared: " + Contact.cause(failure));
        }
    }

    @Override
    public void connect() {
        if (!connected) {
            link.backend().connect();
            connected = true;
        }
        link.backend().checkCache(link.dedicated());
    }

    @Override
    public void run(Duration patience) throws InterruptedException, ExecutionException, TimeoutException {
        exchange(patience);
        up = true;
        report(
                false,
                link.dedicated()
                        ? "The cache-store is back, and responses are shared."
                        : "Purges of cached responses reach the other nodes again.");
    }

    @Override
    public void failed(Throwable failure) {
        up = false;
        String effect = link.dedicated()
                ? "The cache-store is unavailable, so this node caches alone: "
                : "Purges of cached responses wait for the store: ";
        report(true, effect + Contact.cause(failure));
    }

    @Override
    public Duration rest() throws InterruptedException {
        if (!up) {
            return Duration.ofMillis(POLL_MILLIS);
        }
        if (news.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            news.drainPermits();
        }
        return REST;
    }

    private void exchange(Duration patience) throws InterruptedException, ExecutionException, TimeoutException {
        feed.receive(feed.send(shelf).get(patience.toNanos(), TimeUnit.NANOSECONDS));
    }

    private synchronized void report(boolean isOutage, String line) {
        if (outage != isOutage) {
            log.write(isOutage ? Level.WARNING : Level.INFO, line);
        }
        outage = isOutage;
    }

    @Override
    public void close() {
        contact.stop();
        try {
            if (up && feed.hasUnsent()) {
                exchange(link.timeout());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            up = false;
        } finally {
            up = false;
            if (link.dedicated()) {
                link.backend().close();
            }
        }
        if (feed.hasUnsent()) {
            log.write(Level.WARNING, "Some purges of cached responses never reached the other nodes.");
        }
    }
}
