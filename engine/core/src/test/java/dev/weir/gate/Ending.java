package dev.weir.gate;

import dev.weir.request.Completion;
import java.util.List;
import java.util.Map;

/** How an application ends a request. */
record Ending(
        int status,
        String location,
        Map<String, Object> attributes,
        boolean failed,
        boolean formLoginSucceeded,
        List<String> cookies)
        implements Completion {
    static final Ending OK = status(200);
    static final Ending HOME = redirect("/home");

    Ending(int status, String location, Map<String, Object> attributes, boolean failed, boolean formLoginSucceeded) {
        this(status, location, attributes, failed, formLoginSucceeded, List.of());
    }

    Ending setting(String cookie) {
        return new Ending(status, location, attributes, failed, formLoginSucceeded, List.of(cookie));
    }

    static Ending status(int status) {
        return new Ending(status, null, Map.of(), false, false);
    }

    static Ending redirect(String location) {
        return new Ending(302, location, Map.of(), false, false);
    }

    static Ending with(String attribute, Object value) {
        return new Ending(200, null, Map.of(attribute, value), false, false);
    }

    @Override
    public List<String> headers(String name) {
        if (name.equals("Set-Cookie")) {
            return cookies;
        }
        return name.equals("Location") && location != null ? List.of(location) : List.of();
    }

    @Override
    public Object attribute(String name) {
        return attributes.get(name);
    }
}
