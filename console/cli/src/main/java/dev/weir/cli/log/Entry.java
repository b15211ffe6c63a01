package dev.weir.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cli.text.Urls;
import dev.weir.request.PlainRequest;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One line that fits its format. Most values are only cut out of it when they are asked for. */
public final class Entry {
    private final LogFormat format;
    private final String line;
    private final int[] bounds;
    private final String address;
    private final long start;
    private final long duration;
    private final int status;

    Entry(LogFormat format, String line, int[] bounds, String address, long start, long duration, int status) {
        this.format = format;
        this.line = line;
        this.bounds = bounds;
        this.address = address;
        this.start = start;
        this.duration = duration;
        this.status = status;
    }

    /** When the request arrived, in microseconds since the epoch. */
    public long start() {
        return start;
    }

    /** In microseconds, or 0 if it isn't logged. */
    public long duration() {
        return duration;
    }

    public int status() {
        return status;
    }

    int length() {
        return line.length();
    }

    /** Null if the format lacks it, or the line has nothing there. */
    public @Nullable String get(Field field) {
        return value(format.index(field));
    }

    public @Nullable String get(Column column) {
        return value(format.index(column));
    }

    /**
     * The request with its address and host, or null if it is none that a container would hand to Weir.
     *
     * @param usualHost for a line that names none
     */
    public @Nullable PlainRequest request(@Nullable String usualHost) {
        String method = get(Field.METHOD);
        String target = get(Field.TARGET);
        if (format.index(Field.REQUEST_LINE) >= 0) {
            String whole = get(Field.REQUEST_LINE);
            int space = whole == null ? -1 : whole.indexOf(' ');
            if (whole == null || space < 1) {
                return null;
            }
            int version = whole.lastIndexOf(' ');
            method = whole.substring(0, space);
            target = whole.substring(
                    space + 1, version > space && whole.startsWith("HTTP/", version + 1) ? version : whole.length());
        } else if (target == null) {
            target = pathAndQuery();
        }
        if (method == null || target == null) {
            return null;
        }
        try {
            PlainRequest request = PlainRequest.of(method, target).withRemoteAddress(address);
            String logged = get(Field.HOST);
            String host = logged == null ? usualHost : logged;
            return host == null ? request : request.withHost(host);
        } catch (IllegalArgumentException rejected) {
            return null;
        }
    }

    private @Nullable String pathAndQuery() {
        String path = get(Field.PATH);
        String query = get(Field.QUERY);
        if (path == null || query == null) {
            return path == null ? null : Urls.encoded(path);
        }
        return Urls.encoded(path) + (query.startsWith("?") ? "" : "?") + query;
    }

    private @Nullable String value(int column) {
        if (column < 0) {
            return null;
        }
        String text = line.substring(bounds[2 * column], bounds[2 * column + 1]);
        // Apache logs an empty user name as "".
        if (text.isEmpty() || text.equals("-") || text.equals("\"\"")) {
            return null;
        }
        return text.indexOf('\\') < 0 ? text : unescaped(text);
    }

    /** Undoes the escapes of Apache and nginx, which stand for bytes, and of Tomcat, which stand for characters. */
    private static String unescaped(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        int done = 0;
        for (int at = text.indexOf('\\'); at >= 0 && at + 1 < text.length(); at = text.indexOf('\\', done)) {
            bytes.writeBytes(text.substring(done, at).getBytes(UTF_8));
            char kind = text.charAt(at + 1);
            int simple = "\"\\/tnr".indexOf(kind);
            if (kind == 'x' && isHex(text, at + 2, at + 4)) {
                done = at + 4;
                bytes.write(HexFormat.fromHexDigits(text, at + 2, done));
            } else if (kind == 'u' && isHex(text, at + 2, at + 6)) {
                done = at + 6;
                bytes.writeBytes(Character.toString(HexFormat.fromHexDigits(text, at + 2, done))
                        .getBytes(UTF_8));
            } else {
                done = at + (simple < 0 ? 1 : 2);
                bytes.write(simple < 0 ? '\\' : "\"\\/\t\n\r".charAt(simple));
            }
        }
        bytes.writeBytes(text.substring(done).getBytes(UTF_8));
        return bytes.toString(UTF_8);
    }

    private static boolean isHex(String text, int from, int to) {
        return to <= text.length() && text.substring(from, to).chars().allMatch(HexFormat::isHexDigit);
    }
}
