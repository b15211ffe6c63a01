package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WaitingTest {

    @Test
    void aLeakyBucketSpacesRequestsEvenly() {
        Site site = new Site("rules: {r: {algorithm: leaky-bucket, limit: 10/s, burst: 4}}");
        List<Long> delays = new ArrayList<>();
        List<Runnable> turns = new ArrayList<>();
        List<CompletableFuture<Verdict>> verdicts = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            verdicts.add(site.gate.open(Call.get("/")).decide(null, (task, micros) -> {
                turns.add(task);
                delays.add(micros);
            }));
        }

        assertThat(delays).containsExactly(100_000L, 200_000L, 300_000L);
        assertThat(verdicts).extracting(CompletableFuture::isDone).containsExactly(true, false, false, false, true);
        turns.forEach(Runnable::run);
        assertThat(verdicts)
                .extracting(verdict -> Site.status(verdict.join()))
                .containsExactly(200, 200, 200, 200, 429);
    }

    @Test
    void aBlockedRequestSitsOutItsDelay() {
        Site site = new Site("max-waiting: 1\nrules: {r: {algorithm: leaky-bucket, limit: 20/s, burst: 3}}");
        long start = System.nanoTime();

        assertThat(site.passes(4, Call.get("/"))).isEqualTo(3);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(150));
    }

    @Test
    void atMost32ThreadsWaitAndTheRestAreAnsweredUncharged() throws Exception {
        Site site = new Site("rules: {r: {algorithm: leaky-bucket, limit: 1/h, burst: 100}}");
        site.send(Call.get("/"));
        BlockingQueue<Integer> answers = new LinkedBlockingQueue<>();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            threads.add(new Thread(() -> answers.add(site.status(Call.get("/")))));
            threads.get(i).start();
        }

        for (int i = 0; i < 50 - 32; i++) {
            assertThat(answers.take()).isEqualTo(429);
        }
        while (!Site.header(site.send(Call.get("/")), "Retry-After").equals(String.valueOf(33 * 3600))) {
            Thread.sleep(10);
        }
        assertThat(site.status(Call.get("/").from("192.0.2.1"))).isEqualTo(200);
        threads.forEach(Thread::interrupt);
        for (int i = 0; i < 32; i++) {
            assertThat(answers.take()).isEqualTo(503);
        }
    }
}
