package dev.weir.cli.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern in the syntax of Apache, Tomcat and Jetty ({@code %h}) or of nginx ({@code $remote_addr}), taken apart.
 *
 * @param literals the text before each column, and after the last
 */
record Directives(List<Column> columns, List<String> literals) {
    private static final Pattern PERCENT =
            Pattern.compile("%%|%[!\\d,<>]*(?:\\{([^}]*)})?(U%q|\\^?t[io](?<=[}^]..)|[a-zA-Z])");
    private static final Pattern DOLLAR = Pattern.compile("\\$(?:\\{(\\w+)}|(uri\\$is_args\\$args|[a-z]\\w*))");
    private static final Column MILLIS = new Column(Field.DURATION, "1000");
    private static final Column MICROS = new Column(Field.DURATION, "1");
    private static final Column SECONDS = new Column(Field.DURATION, "1000000");
    private static final Column OTHER = new Column(Field.OTHER);

    /** Takes the pattern as it stands in httpd.conf or server.xml, with their escapes. */
    static Directives parse(String pattern) {
        String text = pattern.replace("\\\"", "\"").replace("&quot;", "\"").replace("\\t", "\t");
        boolean nginx = DOLLAR.matcher(text).find();
        Matcher directive = (nginx ? DOLLAR : PERCENT).matcher(text);
        List<Column> columns = new ArrayList<>();
        List<String> literals = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int at = 0;
        for (; directive.find(); at = directive.end()) {
            literal.append(text, at, directive.start());
            if (directive.group().equals("%%")) {
                literal.append('%');
                continue;
            }
            if (literal.isEmpty() && !columns.isEmpty()) {
                throw new IllegalArgumentException(
                        "nothing separates " + directive.group() + " from the value before it");
            }
            String argument = Objects.requireNonNullElse(directive.group(1), "");
            columns.add(
                    nginx
                            ? variable(argument.isEmpty() ? directive.group(2) : argument)
                            : percent(directive.group(2), argument));
            literals.add(literal.toString());
            literal.setLength(0);
        }
        literals.add(literal + text.substring(at));
        return new Directives(List.copyOf(columns), List.copyOf(literals));
    }

    private static Column percent(String letter, String argument) {
        return switch (letter) {
            case "a", "h" ->
                switch (argument) {
                    case "local" -> OTHER;
                    case "server" -> new Column(Field.HOST);
                    default -> new Column(Field.ADDRESS);
                };
            case "u" -> new Column(Field.USER);
            case "S" -> new Column(Field.SESSION);
            case "t" -> argument.endsWith("_frac") ? new Column(Field.FRACTION) : new Column(Field.TIME, argument);
            case "r" -> argument.isEmpty() ? new Column(Field.REQUEST_LINE) : new Column(Field.ATTRIBUTE, argument);
            case "m" -> new Column(Field.METHOD);
            case "U" -> new Column(Field.PATH);
            case "U%q" -> new Column(Field.PATH, "with query");
            case "q" -> new Column(Field.QUERY);
            case "v", "V" -> new Column(Field.HOST);
            case "s" -> argument.isEmpty() ? new Column(Field.STATUS) : OTHER;
            case "D" -> MICROS;
            case "T" -> duration(argument);
            case "i" -> new Column(Field.HEADER, argument);
            case "o" -> new Column(Field.RESPONSE_HEADER, argument);
            case "c", "C" -> argument.isEmpty() ? OTHER : new Column(Field.COOKIE, argument);
            default -> OTHER;
        };
    }

    private static Column duration(String unit) {
        return switch (unit) {
            case "", "s", "fracsec" -> SECONDS;
            case "ms" -> MILLIS;
            case "us" -> MICROS;
            case "ns" -> new Column(Field.DURATION, "0.001");
            default -> throw new IllegalArgumentException("the unit of %T is s, ms, us or ns, not '" + unit + "'");
        };
    }

    /** nginx stamps a line as it writes it, and so at the request's end. */
    private static Column variable(String name) {
        return switch (name) {
            case "remote_addr", "realip_remote_addr", "proxy_protocol_addr" -> new Column(Field.ADDRESS);
            case "remote_user" -> new Column(Field.USER);
            case "time_local" -> new Column(Field.TIME, TimeFormat.END);
            case "time_iso8601" -> new Column(Field.TIME, TimeFormat.END + "iso8601");
            case "msec" -> new Column(Field.TIME, TimeFormat.END + "sec");
            case "request" -> new Column(Field.REQUEST_LINE);
            case "request_method" -> new Column(Field.METHOD);
            case "request_uri" -> new Column(Field.TARGET);
            case "uri", "document_uri" -> new Column(Field.PATH);
            case "uri$is_args$args" -> new Column(Field.PATH, "with query");
            case "args", "query_string" -> new Column(Field.QUERY);
            case "host", "server_name" -> new Column(Field.HOST);
            case "status" -> new Column(Field.STATUS);
            case "request_time" -> SECONDS;
            case "proxy_add_x_forwarded_for" -> new Column(Field.HEADER, "X-Forwarded-For");
            default -> named(name);
        };
    }

    private static Column named(String variable) {
        String[] parts =
                variable.replaceFirst("^(sent|upstream)_http_", "sent_").split("_", 2);
        String name = parts[parts.length - 1];
        return switch (parts[0]) {
            case "http" -> new Column(Field.HEADER, name.replace('_', '-'));
            case "sent" -> new Column(Field.RESPONSE_HEADER, name.replace('_', '-'));
            case "cookie" -> new Column(Field.COOKIE, name);
            default -> OTHER;
        };
    }
}
