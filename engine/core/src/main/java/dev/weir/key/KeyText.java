package dev.weir.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Writes keys as they appear in shared stores and logs, such as {@code ip=192.0.2.1+header:x-api-key=#5f0c…}. The text
 * is short, holds no space, quote, brace or control character, and differs for different keys.
 */
public final class KeyText {
    private static final int LONGEST_READABLE = 128;
    private static final int DIGEST_BYTES = 16;
    private static final String MAC = "HmacSHA256";
    private static final HexFormat HEX = HexFormat.of();

    private final SecretKeySpec secret;

    /** Only ever cloned, which skips the provider look-up and the hashing of the secret. */
    private final Mac keyed;

    /** Takes the rules file's {@code secret}, or an empty string if it has none. */
    public KeyText(String secret) {
        this.secret = new SecretKeySpec(("weir:" + secret).getBytes(UTF_8), MAC);
        keyed = newMac(this.secret);
    }

    private static Mac newMac(SecretKeySpec secret) {
        try {
            Mac mac = Mac.getInstance(MAC);
            mac.init(secret);
            mac.update(new byte[0]);
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has " + MAC, e);
        }
    }

    public String of(Key key) {
        String value = key.value();
        boolean hidden = key.kind().secret() || value.length() > LONGEST_READABLE;
        String text = key.kind().equals(Key.Kind.WRITTEN)
                ? value
                : escape(key.kind().label()) + '=' + (hidden ? '#' + digest(value) : escape(value));
        return key.next() == null ? text : text + '+' + of(key.next());
    }

    /** A number below 2^48 that stands for the key on every node. */
    public long id(Key key) {
        return HexFormat.fromHexDigitsToLong(digest(of(key)), 0, 12);
    }

    private String digest(String value) {
        return HEX.formatHex(mac().doFinal(value.getBytes(UTF_8)), 0, DIGEST_BYTES);
    }

    private Mac mac() {
        try {
            return (Mac) keyed.clone();
        } catch (CloneNotSupportedException e) {
            // As with PKCS#11 providers, which a server in FIPS mode puts first.
            return newMac(secret);
        }
    }

    /** Percent-encodes all but letters, digits and {@code -._@:/*}, which keeps addresses and routes readable. */
    public static String escape(String text) {
        int plain = 0;
        while (plain < text.length() && isPlain(text.charAt(plain))) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder escaped = new StringBuilder(text.length());
        for (byte b : text.getBytes(UTF_8)) {
            if (isPlain(b)) {
                escaped.append((char) b);
            } else {
                escaped.append('%').append(HEX.toHexDigits(b));
            }
        }
        return escaped.toString();
    }

    private static boolean isPlain(int c) {
        return c > 0 && c < 128 && (Character.isLetterOrDigit(c) || "-._@:/*".indexOf(c) >= 0);
    }
}
