package dev.weir.match;

import dev.weir.setting.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern such as {@code GET,POST shop.example.com/orders/{id}}, in which the methods and the host are optional. */
public final class Route {
    private static final List<String> METHODS = List.of(
            "get",
            "head",
            "post",
            "put",
            "patch",
            "delete",
            "options",
            "trace",
            "connect",
            "query",
            "propfind",
            "proppatch",
            "mkcol",
            "copy",
            "move",
            "lock",
            "unlock",
            "report",
            "search");
    private static final Pattern FORM = Pattern.compile("(?:([A-Za-z,|\\h]+)\\h)?([^/\\h]*)(/.*)?");
    private static final Pattern HOST = Pattern.compile("localhost|(\\*|[a-z0-9_-]+)(\\.[a-z0-9_-]+)+|\\*\\.localhost");

    private static final Step FORM_LOGIN = Step.parse("j_security_check");

    public static final Route EVERYTHING = parse("/**");

    private final Set<String> methods;
    private final String host;
    private final List<Step> steps;
    private final boolean formLogin;
    private final String text;

    private Route(Set<String> methods, String host, String path) {
        this.methods = methods;
        this.host = host;
        // Containers log in at any path that ends in this segment, and Jetty also at any below it.
        steps = Segments.of(path.replaceFirst("/j_security_check/*$", "/**/j_security_check/**")).stream()
                .map(Step::parse)
                .toList();
        formLogin = steps.contains(FORM_LOGIN);
        text = (String.join(",", methods) + " " + host + "/" + String.join("/", Segments.of(path))).strip();
    }

    /**
     * Reads a pattern. Methods alone stand for every path.
     *
     * @throws IllegalArgumentException if it could never match as meant
     */
    public static Route parse(String text) {
        if (text.matches("[A-Za-z,|\\h]+") && METHODS.contains(words(text).get(0))) {
            return new Route(methods(text), "", "/**");
        }
        Matcher form = FORM.matcher(text);
        if (!form.matches() || form.group(3) == null) {
            throw new IllegalArgumentException("'" + text + "' is not a route such as 'GET /search' or '/api/**'");
        }
        String host = form.group(2).toLowerCase(Locale.ROOT);
        String path = form.group(3);
        if (!host.isEmpty() && !HOST.matcher(host).matches()) {
            throw new IllegalArgumentException("'" + text + "' must start with / or a host name such as"
                    + " shop.example.com, without a scheme or port; a method needs a space after it");
        }
        if (path.matches(".*[?#].*")) {
            throw new IllegalArgumentException("a route can't match on a query or fragment; shorten '" + text + "'");
        }
        if (path.matches(".*(\\h|[,|;]/|[,;]$).*")) {
            throw new IllegalArgumentException(
                    "write several routes as a list, [/a, /b], and a space in a path as %20");
        }
        return new Route(form.group(1) == null ? Set.of() : methods(form.group(1)), host, path);
    }

    private static Set<String> methods(String text) {
        Set<String> methods = new TreeSet<>();
        for (String method : words(text)) {
            if (!METHODS.contains(method)) {
                throw new IllegalArgumentException(
                        "unknown method '" + method + "'; " + Spelling.suggest(method, METHODS));
            }
            methods.add(method.toUpperCase(Locale.ROOT));
        }
        return methods;
    }

    private static List<String> words(String text) {
        return List.of(text.strip().toLowerCase(Locale.ROOT).split("[,|\\h]+", -1));
    }

    /** Whether the pattern spells out this method. */
    public boolean names(String method) {
        return methods.contains(method);
    }

    /** Jetty takes a FORM login by any method, with the password in the query. */
    boolean acceptsMethod(String method) {
        return methods.isEmpty() || formLogin || names(method) || (method.equals("HEAD") && names("GET"));
    }

    /** A host name, {@code *.} and a domain, or an empty string for any. */
    String host() {
        return host;
    }

    List<Step> steps() {
        return steps;
    }

    /** The pattern without its methods and host. */
    public String path() {
        return text.substring(text.indexOf('/'));
    }

    public boolean hasNamedSegment() {
        return steps.stream()
                .anyMatch(step -> step.type() == Step.Type.ONE && !step.text().isEmpty());
    }

    public boolean hasSegmentNamed(String name) {
        return steps.contains(new Step(Step.Type.ONE, name));
    }

    /** Whether this is the container's FORM login, which it handles before any application sees it. */
    public boolean isFormLogin() {
        return formLogin;
    }

    /** Whether every request matches. */
    public boolean isEverything() {
        return text.equals(EVERYTHING.text);
    }

    /** Whether the path matches, whatever the method and host. */
    public boolean coversPath(String path) {
        return align(Segments.withoutDots(Segments.of(path))) != null;
    }

    @Nullable
    String segment(String name, List<String> path) {
        int step = steps.indexOf(new Step(Step.Type.ONE, name));
        int[] places = align(path);
        return step < 0 || places == null ? null : path.get(places[step]);
    }

    /** Where in the path each step lies, with each {@code **} as short as it can be. Null if it doesn't match. */
    private int @Nullable [] align(List<String> path) {
        int[] places = new int[steps.size()];
        int many = -1;
        int step = 0;
        for (int at = 0, resume = 0; at < path.size(); ) {
            if (step < steps.size() && steps.get(step).type() == Step.Type.MANY) {
                many = step++;
                resume = at;
            } else if (step < steps.size() && steps.get(step).accepts(path.get(at))) {
                places[step++] = at++;
            } else if (many < 0) {
                return null;
            } else {
                step = many + 1;
                at = ++resume;
            }
        }
        return steps.stream().skip(step).allMatch(rest -> rest.type() == Step.Type.MANY) ? places : null;
    }

    /** The pattern in its one spelling. */
    @Override
    public String toString() {
        return text;
    }
}
