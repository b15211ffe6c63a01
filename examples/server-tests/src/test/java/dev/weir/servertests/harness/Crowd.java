package dev.weir.servertests.harness;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Requests that were sent at once. */
public record Crowd(List<CompletableFuture<Answer>> requests) {

    public static Crowd of(int size, IntFunction<CompletableFuture<Answer>> request) {
        return new Crowd(IntStream.range(0, size).mapToObj(request).toList());
    }

    public int answered() {
        return (int) requests.stream().filter(CompletableFuture::isDone).count();
    }

    /** Waits until each request has been answered or is held in the application. */
    public void awaitAnsweredOrIn(Runs held) throws Exception {
        Await.until("all are answered or held", () -> answered() + held.count() >= requests.size());
    }

    /** Waits for all of them. */
    public List<Answer> answers() {
        return requests.stream().map(CompletableFuture::join).toList();
    }

    public List<Integer> statuses() {
        return answers().stream().map(Answer::status).toList();
    }
}
