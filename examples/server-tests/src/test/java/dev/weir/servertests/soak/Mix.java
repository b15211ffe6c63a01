package dev.weir.servertests.soak;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Probe;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** The clients, other than the canaries. Their addresses are only ever header text. */
final class Mix {
    /** Ten million in 20 minutes. */
    static final int KEYS_PER_MINUTE = 500_000;

    static final int LEAVING_CLIENTS = 40;

    private static final int KEYS_PER_REQUEST = 16;
    private static final List<String> STYLES = List.of("original", "wrapped", "dispatch", "no");
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private final Traffic.Kind newKeys;

    Mix(Traffic traffic) {
        // A tenth more than is needed, since a run may end while it is catching up.
        double rate = 1.1 * KEYS_PER_MINUTE / 60 / KEYS_PER_REQUEST;
        newKeys = traffic.send("new keys", rate, 10, (node, http) -> newKeys(http))
                .mustSee("200");
        traffic.send("logins", 20, 2, (node, http) -> logIn(http)).mustSee("200", "302", "429");
        traffic.send("bans", 5, 2, (node, http) -> offend(http)).mustSee("429").maySee("200");
        traffic.send("tarpit", 4, 3, (node, http) -> tarpit(http, "192.0.2.2"))
                .mustSee("200", "held")
                .maySee("429");
        traffic.send("cache", 40, 2, (node, http) -> readCached(http))
                .mustSee("200", "hit")
                .maySee("429");
        traffic.send("async work", 20, 3, (node, http) -> work(http)).mustSee("200", "429");
        traffic.send("abandoned work", 10, 1, (node, http) -> abandonWork(http)).mustSee("left");
        traffic.send("slow uploads", 2, 2, (node, http) -> uploadSlowly(http))
                .mustSee("200")
                .maySee("408", "503", "cut off");
        traffic.send("stalled uploads", 0.4, 1, (node, http) -> stallUpload(http))
                .mustSee("408");
        traffic.send("aborted uploads", 10, 1, (node, http) -> abortUpload(http))
                .mustSee("left");
    }

    /** Those of admitted requests only, each of which was thus charged to a counter. */
    long keys() {
        return newKeys.count("200") * KEYS_PER_REQUEST;
    }

    /** An IPv6 /64 that was never used before. */
    static String newAddress() {
        int number = SERIAL.incrementAndGet();
        return "2001:db8:" + Integer.toHexString(number & 0xffff) + ":" + Integer.toHexString(number >>> 16) + "::1";
    }

    private static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    private static int newKeys(Connection http) throws IOException {
        String address = newAddress();
        StringBuilder lines = new StringBuilder();
        for (int i = 1; i < KEYS_PER_REQUEST; i++) {
            lines.append("K" + i + ": " + i + "-" + address + "\r\n");
        }
        return http.get(address, "/probe/keys", lines.toString()).status();
    }

    /** A few addresses guess at a few accounts, among strangers who mostly know their password. */
    private static int logIn(Connection http) throws IOException {
        boolean guesser = random(3) == 0;
        String address = guesser ? "198.51.100." + random(10) : newAddress();
        String form = "account=user" + (guesser ? random(3) : SERIAL.incrementAndGet()) + "&password="
                + (guesser || random(4) == 0 ? "wrong" : Probe.PASSWORD);
        return http.post(address, "/sign-in/many" + (random(2) == 0 ? "?async" : ""), form)
                .status();
    }

    private static int offend(Connection http) throws IOException {
        String address = newAddress();
        for (int i = 0; i < 3; i++) {
            int status = http.get(address, "/probe/banning").status();
            if (status != 200 && status != 429) {
                return status;
            }
        }
        return http.get(address, "/probe/banning").status();
    }

    static Object tarpit(Connection http, String address) throws IOException {
        long start = System.currentTimeMillis();
        int status = http.get(address, "/probe/tarpit").status();
        return status == 429 && System.currentTimeMillis() - start >= 500 ? "held" : status;
    }

    private static Object readCached(Connection http) throws IOException {
        int page = random(2) == 0 ? random(10) : SERIAL.incrementAndGet();
        Answer answer = http.get(newAddress(), "/work/cached?lines=500&page=" + page);
        boolean hit = answer.status() == 200
                && String.valueOf(answer.header("Cache-Status")).contains("hit");
        return hit ? "hit" : answer.status();
    }

    private static String anyStyle() {
        return "&async=" + STYLES.get(random(STYLES.size()));
    }

    private static int work(Connection http) throws IOException {
        return http.get("203.0.113." + random(200), "/work/changing?busy=" + random(400) + anyStyle())
                .status();
    }

    /** Leaves before, during or after the work, which holds a permit of that client's own or one that all share. */
    private static String abandonWork(Connection http) throws IOException, InterruptedException {
        String target = random(4) == 0 ? "/work/changing?" : "/work/own?client=" + random(LEAVING_CLIENTS) + "&";
        http.begin("GET", newAddress(), target + "leaves&lines=3000&busy=" + random(30) + anyStyle(), "", "");
        return leave(http);
    }

    private static String leave(Connection http) throws IOException, InterruptedException {
        Thread.sleep(random(40));
        http.close();
        return "left";
    }

    /** Sends the first {@code sent} bytes of the form's long field. */
    static void beginUpload(Connection http, int length, int sent) throws IOException {
        String start = "account=user" + SERIAL.incrementAndGet() + "&text=";
        http.beginPost(newAddress(), "/body/upload?read=bytes", start.length() + length, start + "x".repeat(sent));
    }

    private static Object uploadSlowly(Connection http) throws IOException, InterruptedException {
        try (http) {
            beginUpload(http, 80_000, 0);
            try {
                for (int i = 0; i < 10; i++) {
                    Thread.sleep(100);
                    http.send("x".repeat(8_000));
                }
            } catch (IOException refusedEarly) {
                return "cut off";
            }
            return http.answer().status();
        }
    }

    private static int stallUpload(Connection http) throws IOException {
        try (http) {
            beginUpload(http, 80_000, 10_000);
            return http.answer().status();
        }
    }

    private static String abortUpload(Connection http) throws IOException, InterruptedException {
        beginUpload(http, 80_000, random(60_000));
        return leave(http);
    }
}
