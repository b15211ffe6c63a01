package dev.weir.jmh.speed;

import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** How keys are drawn. Each is a new string, as a request's would be, with no hash cached in it. */
enum Keys {
    /** Client addresses, each as likely as any other. */
    UNIFORM,

    /** Close to Zipf's law: of 100,000 addresses, ten make a fifth of the calls. */
    SKEWED,

    /** Over 200 characters, like a bearer token, and alike in all but the end. */
    LONG;

    private static final String TOKEN = "0123456789abcdefghij".repeat(10);

    static Keys named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    String draw(int count) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return key(this == SKEWED ? (int) Math.pow(count + 1.0, random.nextDouble()) - 1 : random.nextInt(count));
    }

    String key(int n) {
        String address = "10." + (n >>> 16) + "." + ((n >>> 8) & 255) + "." + (n & 255);
        return this == LONG ? TOKEN + address : address;
    }
}
