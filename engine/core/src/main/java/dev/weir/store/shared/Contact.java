package dev.weir.store.shared;

import dev.weir.log.Log;
import dev.weir.setting.RulesException;
import dev.weir.time.Loop;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A thread that connects to a store, for as long as that takes, and then repeats an errand there. */
public final class Contact {
    static final String SILENCE = "no reply within the timeout";

    private static final Duration RECONNECT_INTERVAL = Duration.ofSeconds(1);

    /** The first errand loads classes and scripts, on a JVM that is busy starting. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(5);

    /** Backends give up sooner. This is for one that takes long to come up, as a joining member may. */
    private static final Duration LONGEST_START = Duration.ofSeconds(60);

    private final Errand errand;
    private final Duration timeout;
    private final Log log;
    private final Loop loop;
    private final CompletableFuture<Void> firstTry = new CompletableFuture<>();
    private boolean connected;
    private boolean rejected;

    public Contact(String thread, Errand errand, Duration timeout, Log log) {
        this.errand = errand;
        this.timeout = timeout;
        this.log = log;
        loop = new Loop(thread, this::step);
    }

    /**
     * Tries the store once, and returns whether it is there or not. Call {@link #stop} even if this throws.
     *
     * @throws RulesException if it can't work as it is set up
     */
    public void start() {
        loop.start();
        try {
            firstTry.get(LONGEST_START.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new RulesException(String.valueOf(unwrap(e).getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException e) {
            errand.failed(e);
        } finally {
            firstTry.complete(null);
        }
    }

    public void stop() {
        loop.stop();
    }

    private Duration step() throws InterruptedException {
        try {
            Duration patience = connected ? timeout : timeout.plus(FIRST_PATIENCE);
            if (!connected) {
                errand.connect();
                connected = true;
            }
            errand.run(patience);
        } catch (RulesException e) {
            reject(e);
        } catch (LinkageError e) {
            reject(new RulesException("the store's library can't be loaded; look for a clash of versions: " + e));
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            errand.failed(e);
        }
        firstTry.complete(null);
        return connected ? errand.rest() : RECONNECT_INTERVAL;
    }

    /** A store that was absent at start can only be found to be set up wrongly later, when nothing can be stopped. */
    private void reject(RulesException e) {
        if (firstTry.completeExceptionally(e) || firstTry.isCompletedExceptionally()) {
            return;
        }
        if (!rejected) {
            rejected = true;
            log.write(Level.ERROR, String.valueOf(e.getMessage()));
        }
        errand.failed(e);
    }

    /** Why a call failed, in one line. */
    public static String cause(Throwable failure) {
        Throwable root = unwrap(failure);
        if (root.getMessage() == null) {
            return root instanceof TimeoutException ? SILENCE : root.toString();
        }
        return root.getMessage().replaceAll("\\s+", " ");
    }

    private static Throwable unwrap(Throwable failure) {
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wrapper && failure.getCause() != null ? unwrap(failure.getCause()) : failure;
    }

    /** What is to be done at the store. */
    public interface Errand {

        /** As {@link Backend#connect}. */
        void connect();

        void run(Duration patience) throws InterruptedException, ExecutionException, TimeoutException;

        /** Hears of a failure to connect or run, unless it stops start-up. Any thread may call. */
        void failed(Throwable failure);

        /** Returns how long to rest before the next run, and may itself wait for a reason to run. */
        Duration rest() throws InterruptedException;
    }
}
