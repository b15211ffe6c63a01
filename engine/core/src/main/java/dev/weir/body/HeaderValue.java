package dev.weir.body;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the parameters of a Content-Type or Content-Disposition header. */
final class HeaderValue {
    private static final int MAX_CHARSETS = 4;
    private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*+=[\\s\"']*+([\\w.:+-]++)");
    private static final Pattern PARAMETER =
            Pattern.compile(";[; \\t]*+(?:\\z|([\\w*-]++)[ \\t]*+=[ \\t]*+(?:\"|([^;,\"\\s]*+)))");

    private HeaderValue() {}

    /** What comes before the parameters, in lower case. */
    static String type(String header) {
        return header.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** Every charset that a parser, however careless, could find in the header. */
    static Set<Charset> charsets(String header) {
        Set<Charset> charsets = new LinkedHashSet<>();
        Matcher found = CHARSET.matcher(header.replace("\\", ""));
        for (int count = 1; found.find(); count++) {
            if (count > MAX_CHARSETS) {
                throw Rejection.malformed("A Content-Type names too many charsets.");
            }
            Charset charset = Text.charset(found.group(1));
            if (charset != null) {
                charsets.add(charset);
            }
        }
        return charsets;
    }

    /** By name in lower case. Refuses what parsers disagree on, such as a repeated name or a stray quote. */
    static Map<String, String> parameters(String header) {
        Map<String, String> parameters = new HashMap<>();
        Matcher parameter = PARAMETER.matcher(header);
        int at = header.indexOf(';');
        if (at >= 0 && header.substring(0, at).chars().anyMatch(c -> c == '=' || c == '"')) {
            throw malformed();
        }
        while (at >= 0 && at < header.length()) {
            if (!parameter.region(at, header.length()).lookingAt()) {
                throw malformed();
            }
            if (parameter.group(1) == null) {
                break;
            }
            at = parameter.end();
            String value = parameter.group(2);
            if (value == null) {
                int close = closingQuote(header, at);
                value = header.substring(at, close).replace("\\\"", "\"");
                at = close + 1;
            }
            if (parameters.put(parameter.group(1).toLowerCase(Locale.ROOT), value) != null) {
                throw malformed();
            }
            while (at < header.length() && (header.charAt(at) == ' ' || header.charAt(at) == '\t')) {
                at++;
            }
        }
        return parameters;
    }

    /** Browsers don't escape a backslash, so one just before the header's last quote is only a backslash. */
    private static int closingQuote(String header, int from) {
        int at = from;
        while (at < header.length() && header.charAt(at) != '"') {
            at += header.charAt(at) == '\\' && at + 2 < header.length() ? 2 : 1;
        }
        if (at == header.length()) {
            throw malformed();
        }
        return at;
    }

    private static Rejection malformed() {
        return Rejection.malformed("A Content-Type or Content-Disposition has malformed or repeated parameters.");
    }
}
