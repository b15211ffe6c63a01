package dev.weir.time;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/**
 * Makes an executor's daemon threads, and waits until they are really gone. An executor reports its end while its last
 * thread is still alive, which a container that looks just then takes for a leak.
 */
public final class Crew implements ThreadFactory {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);

    private final String name;
    private final BiFunction<Runnable, String, Thread> maker;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    public Crew(String name, BiFunction<Runnable, String, Thread> maker) {
        this.name = name;
        this.maker = maker;
    }

    @Override
    public Thread newThread(Runnable task) {
        Thread thread = maker.apply(task, name + "-" + threads.size());
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    /** Waits for the threads, once their executor has been shut down. */
    public void join() {
        try {
            for (Thread thread : threads) {
                TimeUnit.SECONDS.timedJoin(thread, LONGEST_STOP.toSeconds());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
