package dev.weir.jmh.compare;

import java.io.BufferedWriter;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Has {@link Worker}s run trials, and gathers what they measure. JMH's own files stay in a folder. */
final class Batches {
    private static final List<String> HEAP = List.of("-Xms1g", "-Xmx6g", "-Xmn256m", "-XX:+UseG1GC");

    private final Path folder;
    private final Map<String, String> environment;
    private final Progress progress;
    private int count;

    Batches(Path folder, Map<String, String> environment, Progress progress) {
        this.folder = folder;
        this.environment = environment;
        this.progress = progress;
    }

    void run(List<Trial> trials) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors.log");
        // A fork would inherit the options, and each benchmark has its own.
        ProcessBuilder builder = Jvm.running(
                        Worker.class, trials.get(0).timing().forks() > 0 ? List.of() : HEAP)
                .redirectError(Redirect.appendTo(errors.toFile()));
        builder.environment().putAll(environment);
        Process worker = builder.start();
        try (BufferedWriter orders = worker.outputWriter(StandardCharsets.UTF_8)) {
            for (Trial trial : trials) {
                String path = folder.resolve("%03d".formatted(++count)).toString();
                progress.begin(
                        trial.what().replaceAll(" -prof gc| -p(?= )", ""),
                        trial.timing().seconds());
                orders.write(trial.command() + "\n" + path + "\n");
                orders.flush();
                String failure = worker.inputReader()
                        .lines()
                        .filter(line -> line.startsWith(Worker.MARK))
                        .findFirst()
                        .orElseThrow(() -> new IOException("its JVM has ended; see " + errors))
                        .substring(Worker.MARK.length());
                if (failure.isEmpty()) {
                    progress.measured(JmhResults.read(Path.of(path + ".json"), trial.command()));
                } else {
                    progress.failed(trial.what() + ": " + failure + "; see " + path + ".log");
                }
            }
        } catch (IOException e) {
            progress.failed("The trials of " + trials.get(0).jvm() + " were cut short: " + e.getMessage());
        }
        worker.waitFor();
    }
}
