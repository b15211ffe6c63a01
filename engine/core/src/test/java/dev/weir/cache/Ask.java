package dev.weir.cache;

import dev.weir.gate.Call;
import dev.weir.key.Key;
import java.net.URI;

/** A call for a whole URL, with the owner that the gate would find for it. */
public final class Ask extends Call {
    Key owner;

    /** Takes a URL, which may be relative to http://shop.test, and lines such as {@code Accept: text/html}. */
    public Ask(String method, String url, String... lines) {
        super(method, URI.create(url.startsWith("/") ? "http://shop.test" + url : url));
        Reply.parse(lines).forEach(line -> withHeader(line.name(), line.value()));
    }

    public static Ask get(String url) {
        return new Ask("GET", url);
    }

    public static Ask get(String url, String... lines) {
        return new Ask("GET", url, lines);
    }

    public Ask by(String user) {
        with("user", user);
        owner = new Key(Key.Kind.USER, user);
        return this;
    }

    @Override
    public String cookie(String name) {
        throw new AssertionError("a container may overlook a cookie, so the cache reads the header itself");
    }
}
