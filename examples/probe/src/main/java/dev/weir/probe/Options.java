package dev.weir.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a test asks for, in the query or, to keep the URL the same, in the header X-Probe-Options. Not read with
 * getParameter, which would consume a form's body.
 */
record Options(List<String> pairs) {

    static Options of(HttpServletRequest request) {
        return new Options(Stream.of(request.getHeader("X-Probe-Options"), request.getQueryString())
                .filter(Objects::nonNull)
                .flatMap(text -> Stream.of(text.split("&")))
                .map(pair -> pair.contains("=") ? pair : pair + "=")
                .toList());
    }

    List<String> all(String name) {
        return pairs.stream()
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .toList();
    }

    boolean has(String name) {
        return !all(name).isEmpty();
    }

    String text(String name, String otherwise) {
        return all(name).stream().findFirst().orElse(otherwise);
    }

    int number(String name, int otherwise) {
        return Integer.parseInt(text(name, Integer.toString(otherwise)));
    }
}
