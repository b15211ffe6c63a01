package dev.weir.servertests.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.servertests.harness.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What must hold on a node once the traffic has ended. */
final class Aftermath {
    private static final Pattern ACCESS = Pattern.compile("\"(?:GET|POST) (\\S+) HTTP/1.1\" (\\d{3}) ");

    /** The top frame of an exception that Weir's own code threw. */
    private static final Pattern THROWN_BY_WEIR = Pattern.compile("at (\\S+/)?dev\\.weir\\.(?!probe)");

    private final Node node;
    private final Map<String, Integer> logged = new TreeMap<>();
    private String previousLine = "";

    Aftermath(Node node) {
        this.node = node;
    }

    void reportPermits(Results results) throws Exception {
        List<String> missing = new ArrayList<>();
        if (!Results.soon(() -> node.vitals().number("permits") == 0)) {
            missing.add(node.vitals().number("permits") + " held or queued");
        }
        if (!Results.soon(this::servesAllWhoLeft)) {
            missing.add("a client's own");
        }
        if (!Results.soon(this::fillsTheCap)) {
            missing.add("the cluster's");
        }
        if (!Results.soon(this::takesTheLargestBody)) {
            missing.add("room for bodies");
        }
        if (!Results.soon(this::holdsARefusal)) {
            missing.add("places in the tarpit");
        }
        results.check("permits: " + node.name, missing.isEmpty(), missing.isEmpty() ? "all back" : "lost " + missing);
    }

    private boolean servesAllWhoLeft() throws IOException {
        for (int client = 0; client < Mix.LEAVING_CLIENTS; client++) {
            if (node.get(Mix.newAddress(), "/work/own?client=" + client).status() != 200) {
                return false;
            }
        }
        return true;
    }

    private boolean fillsTheCap() throws IOException {
        List<Connection> clients = Stream.generate(() -> new Connection(node.server))
                .limit(Canary.CAP)
                .toList();
        for (Connection client : clients) {
            client.begin("GET", Mix.newAddress(), "/work/capped?busy=1000", "", "");
        }
        List<String> busy = new ArrayList<>();
        for (Connection client : clients) {
            try (client) {
                Answer answer = client.answer();
                if (answer.status() == 200) {
                    busy.add(answer.header("X-Probe-Busy"));
                }
            }
        }
        return Canary.mostAtOnce(busy) == Canary.CAP;
    }

    /** It needs nearly all of {@code max-total}. */
    private boolean takesTheLargestBody() {
        int length = (1 << 20) - 100;
        try (Connection http = new Connection(node.server)) {
            Mix.beginUpload(http, length, length);
            return http.answer().status() == 200;
        } catch (IOException refusedEarly) {
            return false;
        }
    }

    private boolean holdsARefusal() throws IOException {
        try (Connection http = new Connection(node.server)) {
            return Mix.tarpit(http, "192.0.2.3").equals("held");
        }
    }

    /** The logs also know of requests whose clients didn't stay for the answer. */
    void reportLogs(Results results) throws IOException {
        try (Stream<Path> files = Files.list(node.server.base().resolve("logs"))) {
            for (Path file : files.toList()) {
                try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                    lines.map(String::strip).forEach(this::read);
                }
            }
        }
        results.check(
                "logs: " + node.name,
                logged.keySet().containsAll(List.of("requests", "bans"))
                        && logged.keySet().stream().noneMatch(what -> what.startsWith("!")),
                logged.toString());
    }

    private void read(String line) {
        Matcher access = ACCESS.matcher(line);
        if (access.find()) {
            count("requests");
            if (access.group(2).equals("500")) {
                // The application's write to a client that has left fails, with or without Weir.
                count(access.group(1).contains("leaves") ? "500 for abandoned work" : "! 500");
            }
        } else if (line.contains("weir banned ")) {
            count("bans");
        } else if (line.contains("OutOfMemoryError")) {
            count("! out of memory");
        } else if (!previousLine.startsWith("at ")
                && THROWN_BY_WEIR.matcher(line).lookingAt()) {
            count("! thrown by Weir");
        }
        previousLine = line;
    }

    private void count(String what) {
        logged.merge(what, 1, Integer::sum);
    }
}
