package dev.weir.jmh.report;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in words what a trial's parameters mean. */
final class Loads {
    private Loads() {}

    static String of(Result result) {
        return Stream.of(
                        name(result.param("store") + result.param("server")),
                        result.param("feature"),
                        counted(result.param("rules"), "rule"),
                        counted(result.param("keys"), (result.param("shape").replace("uniform", "") + " key").strip()),
                        result.has("windows=3") ? "three windows" : "",
                        result.has("outcome=refused") ? "refused" : "",
                        result.benchmark().matches("MemorySpeed|ClusterSpeed") ? threads(result.param("threads")) : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    static String threads(String count) {
        return counted(count, "thread");
    }

    static String name(String storeOrServer) {
        return storeOrServer.isEmpty()
                ? ""
                : Character.toUpperCase(storeOrServer.charAt(0))
                        + storeOrServer.substring(1).replace("-1ms", " 1 ms away");
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String counted(String count, String thing) {
        return count.isEmpty() ? "" : number(Long.parseLong(count)) + " " + thing + (count.equals("1") ? "" : "s");
    }
}
