package dev.weir.jmh.contender;

import java.io.IOException;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * Holds the deployment of a trial with many threads. While one thread tears a shared state down, or sets it up for an
 * iteration, JMH's others spin, which starves it for minutes on a few cores. So a {@link Closer} stops the deployment.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // the benchmark's set-up opens it
public class Stage {
    private Deployment deployment;

    public Deployment open(String store) throws IOException, InterruptedException {
        deployment = Deployment.start(store);
        return deployment;
    }

    /** To be named as an argument of the benchmark. Its tear-down runs once all threads have made their last call. */
    @State(Scope.Thread)
    public static class Closer {

        @TearDown
        public void stop(Stage stage, ThreadParams thread) throws Exception {
            if (thread.getThreadIndex() == 0) {
                stage.deployment.stop();
            }
        }
    }
}
