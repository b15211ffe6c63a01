package dev.weir.jmh.compare;

import dev.weir.jmh.report.Result;
import dev.weir.jmh.server.Serve;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads one server with wrk, with and without Weir. Each variant has its own JVM, and they take turns in short rounds,
 * so that a change in the machine's speed meets all alike.
 */
final class Wrk {
    private static final List<String> HEAP = List.of("-Xms512m", "-Xmx512m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");
    private static final String OPTIONS = "-t1 -c32 --latency --timeout 30s";
    private static final Pattern RATE = Pattern.compile("Requests/sec:\\s+([\\d.]+)");
    private static final Pattern P99 = Pattern.compile("99%\\s+([\\d.]+)(us|ms|s)");
    private static final double START_SECONDS = 2.5;

    private final String server;
    private final List<String> guards;
    private final int warmUp;
    private final int rounds;
    private final int round;

    Wrk(Form form, String server, String... guards) {
        this.server = server;
        this.guards = List.of(guards);
        warmUp = switch (form) {
            case SMOKE -> 1;
            case QUICK -> 13;
            case FULL -> 30;
        };
        rounds = switch (form) {
            case SMOKE -> 1;
            case QUICK -> 6;
            case FULL -> 20;
        };
        round = form == Form.FULL ? 2 : 1;
    }

    double seconds() {
        return guards.size() * (START_SECONDS + warmUp + rounds * round);
    }

    void run(Progress progress) throws InterruptedException {
        List<Variant> variants = new ArrayList<>();
        try {
            for (String guard : guards) {
                progress.begin("wrk: warming " + server + " with " + guard, START_SECONDS + warmUp);
                Variant variant = new Variant(guard);
                variants.add(variant);
                variant.check();
                // When wrk first closes its connections, the JVM recompiles. That must not fall in a round.
                variant.load(1);
                variant.load(warmUp);
            }
            for (int n = 1; n <= rounds; n++) {
                progress.begin("wrk: " + server + ", round " + n + " of " + rounds, guards.size() * (double) round);
                for (Variant variant : variants) {
                    variant.rounds.add(variant.load(round));
                }
                Collections.reverse(variants);
            }
            variants.sort(Comparator.comparing(variant -> guards.indexOf(variant.guard)));
            variants.forEach(variant -> variant.report(progress));
        } catch (IOException e) {
            progress.failed("wrk on " + server + ": " + e.getMessage());
        } finally {
            for (Variant variant : variants) {
                variant.stop();
            }
        }
    }

    /** One run of wrk, with its p99 in microseconds. */
    record Round(double perSecond, double p99) {

        static Round parse(String output) throws IOException {
            Matcher rate = RATE.matcher(output);
            Matcher p99 = P99.matcher(output);
            if (output.contains("Non-2xx") || output.contains("Socket errors") || !rate.find() || !p99.find()) {
                throw new IOException("not every request was served: " + output);
            }
            double micros = switch (p99.group(2)) {
                case "us" -> 1;
                case "ms" -> 1e3;
                default -> 1e6;
            };
            return new Round(Double.parseDouble(rate.group(1)), Double.parseDouble(p99.group(1)) * micros);
        }
    }

    private final class Variant {
        final String guard;
        final Process process;
        final String url;
        final List<Round> rounds = new ArrayList<>();

        Variant(String guard) throws IOException {
            this.guard = guard;
            process = Jvm.running(Serve.class, HEAP, server, guard)
                    .redirectError(Redirect.INHERIT)
                    .start();
            String port = process.inputReader().readLine();
            if (port == null) {
                throw new IOException("it doesn't start with " + guard);
            }
            url = "http://127.0.0.1:" + port + "/hello";
        }

        void check() throws IOException {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
            boolean limited = connection.getHeaderField(Serve.QUOTA_HEADER) != null;
            connection.disconnect();
            if (limited == guard.equals("none")) {
                throw new IOException("the quota headers don't fit the guard " + guard);
            }
        }

        Round load(int seconds) throws IOException {
            Process wrk = new ProcessBuilder((command(seconds) + " " + url).split(" "))
                    .redirectErrorStream(true)
                    .start();
            return Round.parse(new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
        }

        void stop() throws InterruptedException {
            try {
                process.getOutputStream().close();
            } catch (IOException gone) {
                process.destroy();
            }
            process.waitFor();
        }

        void report(Progress progress) {
            Map<String, String> params = Map.of("server", server, "guard", guard);
            List<Double> rates = rounds.stream().map(Round::perSecond).toList();
            double median = rounds.stream().map(Round::p99).sorted().toList().get(rounds.size() / 2);
            progress.measured(new Result("Wrk", params, false, "ops/s", rates, Map.of(), command(round)));
            progress.measured(new Result("Wrk", params, true, "us/op", List.of(median), Map.of(), command(round)));
        }

        private String command(int seconds) {
            return "wrk " + OPTIONS + " -d" + seconds + "s";
        }
    }
}
