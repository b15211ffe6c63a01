package dev.weir.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;

/**
 * One segment of a path pattern.
 *
 * @param text the literal, the extension with its dot, or the name of a named segment
 */
record Step(Type type, String text) {

    enum Type {
        LITERAL,
        EXTENSION,
        ONE,
        MANY
    }

    static Step parse(String segment) {
        if (segment.equals("**")) {
            return new Step(Type.MANY, "");
        }
        if (segment.equals("*")) {
            return new Step(Type.ONE, "");
        }
        if (segment.matches("\\{[\\w-]+}")) {
            return new Step(Type.ONE, segment.substring(1, segment.length() - 1));
        }
        if (segment.matches("\\*\\.[\\w-]+")) {
            return new Step(Type.EXTENSION, segment.substring(1));
        }
        if (segment.matches(".*[*{}].*|:.*|\\.\\.?")) {
            throw new IllegalArgumentException(
                    "'" + segment + "' can't be part of a path; a segment is plain text, *, **, *.ext or {name}");
        }
        if (segment.matches(".*%(?!\\p{XDigit}{2}).*")) {
            throw new IllegalArgumentException("write the percent sign in '" + segment + "' as %25");
        }
        return new Step(Type.LITERAL, URLDecoder.decode(segment.replace("+", "%2B"), UTF_8));
    }

    boolean accepts(String segment) {
        return switch (type) {
            case LITERAL -> text.equals(segment);
            case EXTENSION -> segment.endsWith(text);
            case ONE, MANY -> true;
        };
    }
}
