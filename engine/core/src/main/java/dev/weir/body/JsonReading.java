package dev.weir.body;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks for a field in bytes that start like JSON, in each charset that an application might use. Only strict JSON is
 * read: lenient parsers disagree with each other, so anything else is refused if it could name the field at all.
 */
final class JsonReading {
    private static final int MAX_DEPTH = 200;
    private static final JsonFactory JSON = JsonFactory.builder()
            // The default pool is thread-local, which would outlive a web application.
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();
    private static final List<Charset> WIDE =
            List.of(UTF_16BE, UTF_16LE, Charset.forName("UTF-32BE"), Charset.forName("UTF-32LE"));
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(.{4})|x(.{2}))?");

    /** Enough bytes to see that most bodies aren't JSON, without decoding all of them. */
    private static final int GLANCE = 64;

    private final Search search;
    private final int start;

    /** {@code start} is how much of the field's path the name of the enclosing part has matched. */
    JsonReading(Search search, int start) {
        this.search = search;
        this.start = start;
    }

    void read(ByteBuffer bytes, Collection<Charset> declared) {
        ByteBuffer head = bytes.slice(0, Math.min(GLANCE, bytes.limit()));
        Set<Charset> charsets = new LinkedHashSet<>(declared);
        if (Text.raw(head.slice(0, Math.min(4, head.limit()))).contains("\0")) {
            charsets.addAll(WIDE);
        }
        Set<String> texts = new LinkedHashSet<>();
        for (Charset charset : charsets) {
            if (mayStartLikeJson(Text.decode(head, charset))) {
                texts.add(Text.decode(bytes, charset));
            }
        }
        if (mayStartLikeJson(Text.guess(head))) {
            String guessed = Text.guess(bytes);
            if (startsLikeJson(guessed) && Text.hidesAscii(bytes, guessed)) {
                refuseIfMentioned(guessed);
            }
            texts.add(guessed);
        }
        List<String> first = List.of();
        for (String text : texts) {
            if (!startsLikeJson(text)) {
                continue;
            }
            List<String> values = values(text);
            if (first.isEmpty()) {
                first = values;
                values.forEach(search::add);
            } else if (!values.isEmpty() && !values.equals(first)) {
                search.doubtIf(true);
                // The rest is the same text garbled, which would only fail a check of its length.
                values.stream().filter(Text::isAscii).forEach(search::add);
            }
        }
    }

    private List<String> values(String text) {
        List<String> values = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(text.startsWith("\ufeff") ? text.substring(1) : text)) {
            while (parser.nextToken() != null) {
                collect(parser, start, values);
            }
            return values;
        } catch (IOException notStrict) {
            refuseIfMentioned(text);
            return List.of();
        }
    }

    /** Arrays are transparent, since binders unwrap those of one element. */
    private void collect(JsonParser parser, int matched, List<String> values) throws IOException {
        JsonToken token = parser.currentToken();
        if (matched == Search.ELSEWHERE) {
            parser.skipChildren();
        } else if (token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                collect(parser, matched, values);
            }
        } else if (token == JsonToken.START_OBJECT) {
            if (search.isComplete(matched)) {
                throw Rejection.field("is an object where a plain value is expected");
            }
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                int next = search.step(matched, parser.currentName());
                parser.nextToken();
                collect(parser, next, values);
            }
        } else if (search.isComplete(matched)) {
            values.add(token == JsonToken.VALUE_NULL ? "" : parser.getText());
            // 7.0, 7.1 and 70e-1 may all become account 7.
            search.doubtIf(token == JsonToken.VALUE_NUMBER_FLOAT);
        }
    }

    private void refuseIfMentioned(String text) {
        // Some parsers skip control characters. NULs stay, or UTF-16 would look like broken UTF-8.
        String unescaped =
                ESCAPE.matcher(Folding.visible(text.replace('\0', '?'))).replaceAll(JsonReading::unescape);
        if (isMentioned(text) || isMentioned(unescaped)) {
            throw Rejection.malformed("The body is not valid JSON, or is nested more than " + MAX_DEPTH + " deep.");
        }
    }

    /** As a key: before a colon, or the equals sign or comment that some parsers allow. */
    private boolean isMentioned(String text) {
        return search.isMentioned(text, "(?<![a-z0-9_])", "[\\x00-\\x20\"']*+[:=/#]");
    }

    /** Parsers have taken a sign, digits of other scripts and the low byte of any character for hexadecimal. */
    private static String unescape(MatchResult escape) {
        String digits = escape.group(1) == null ? escape.group(2) : escape.group(1);
        if (digits == null) {
            return "";
        }
        int code = 0;
        for (int i = 0; i < digits.length(); i++) {
            char c = digits.charAt(i);
            int digit = c == '+' ? 0 : Character.digit(Character.digit(c, 16) < 0 ? c & 0xff : c, 16);
            if (digit < 0) {
                return Matcher.quoteReplacement(escape.group().substring(1));
            }
            code = code * 16 + digit;
        }
        return Matcher.quoteReplacement(String.valueOf((char) code));
    }

    private static boolean mayStartLikeJson(String head) {
        // The last few characters may be the start of a comment, or of a character.
        return startsLikeJson(head) || firstToken(head) >= head.length() - 4;
    }

    private static boolean startsLikeJson(String text) {
        int at = firstToken(text);
        return text.startsWith("{", at) || text.startsWith("[", at);
    }

    /** Skips what lenient parsers do: blanks, byte order marks, comments and a guard against script inclusion. */
    private static int firstToken(String text) {
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                at = end < 0 ? text.length() : end + 2;
            } else if (c == '#' || text.startsWith("//", at) || text.startsWith(")]}'", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at++;
                }
            } else if (c <= ' ' || c == 0xfeff || Character.isSpaceChar(c)) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }
}
