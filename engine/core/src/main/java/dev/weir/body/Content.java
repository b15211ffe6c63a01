package dev.weir.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.request.Request;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A body that isn't empty. The client chooses the Content-Type and many applications ignore it, so the type adds ways
 * to read the body and takes none away, with one exception: multipart isn't also read as a form, because an uploaded
 * file may hold any text.
 */
final class Content {
    private static final String CHARSET_FIELD = "_charset_";

    /** Some clients put their charset in Content-Encoding, where it does nothing. */
    private static final Pattern NO_CODING = Pattern.compile("(?i)\\s*+(identity|utf-?8)?\\s*+");

    private static final Pattern NO_TRANSFER_CODING = Pattern.compile("(?i)7bit|8bit|binary");

    /** Formats that frameworks bind to the same objects as JSON, if the client asks for it. */
    private static final Pattern OTHER_DATA =
            Pattern.compile("(application|text)/([^,\\s]*[+.-])?(xml|yaml|yml|cbor|smile|msgpack)\\b");

    private final ByteBuffer bytes;
    private final String type;
    private final List<Part> parts;
    private final Set<Charset> charsets = new LinkedHashSet<>();

    Content(Request request, ByteBuffer bytes) {
        this.bytes = bytes;
        if (!request.headers("Content-Encoding").stream().allMatch(NO_CODING.asMatchPredicate())) {
            throw Rejection.unsupported("Send the body without a Content-Encoding.");
        }
        List<String> contentTypes = request.headers("Content-Type");
        if (contentTypes.stream().distinct().count() > 1) {
            throw Rejection.malformed("The request has more than one Content-Type.");
        }
        String contentType = contentTypes.isEmpty() ? "" : contentTypes.get(0);
        type = HeaderValue.type(contentType);
        boolean hasParts =
                isMultipart() || (holds(contentType, "boundary") && holds(Text.raw(bytes), "content-disposition"));
        parts = hasParts ? Multipart.parse(bytes, contentType, ISO_8859_1) : List.of();
        addCharsetField();
        charsets.addAll(HeaderValue.charsets(contentType));
        if (hasParts || isForm()) {
            requireAscii(charsets);
        }
    }

    void search(Search search) {
        if (OTHER_DATA.matcher(type).lookingAt()) {
            String text = Text.guess(bytes).replace("\0", "");
            search.foundOtherData(
                    type.contains("xml")
                            ? search.isMentioned(text, "[<:\\s]", "[\\s=>]")
                            : search.isMentioned(text, "", ""));
        }
        if (parts.isEmpty() || !isMultipart() || isForm()) {
            searchAsForm(search);
        }
        parts.forEach(part -> search(search, part));
        new JsonReading(search, 0).read(bytes, charsets);
    }

    private void searchAsForm(Search search) {
        new FormReading(search, charsets.stream().filter(Text::extendsAscii).toList(), isForm()).read(bytes);
        for (Charset charset : charsets) {
            if (!Text.extendsAscii(charset)) {
                new FormReading(search, List.of(), false).read(UTF_8.encode(Text.decode(bytes, charset)));
            }
        }
    }

    /** A file name makes no difference, since {@code getPart} gives the content either way. */
    private void search(Search search, Part part) {
        String name = part.name();
        int matched = name == null ? Search.ELSEWHERE : search.step(ISO_8859_1.encode(unquote(name)), charsets);
        if (matched == Search.ELSEWHERE) {
            return;
        }
        String contentType = String.join(";", part.headers("Content-Type"));
        if (HeaderValue.type(contentType).startsWith("multipart/")
                || !part.headers("Content-Transfer-Encoding").stream()
                        .allMatch(NO_TRANSFER_CODING.asMatchPredicate())) {
            throw Rejection.unsupported("Send fields without a Content-Transfer-Encoding or nested parts.");
        }
        Set<Charset> declared = HeaderValue.charsets(contentType);
        declared.addAll(charsets);
        if (search.isComplete(matched)) {
            requireAscii(declared);
            search.add(part.content(), declared);
            // A binder takes the quotes off a part that is a JSON string.
            search.doubtIf(
                    contentType.contains("json") && Text.raw(part.content()).contains("\""));
        } else {
            new JsonReading(search, matched).read(part.content(), declared);
        }
    }

    /** A browser fills a hidden input of this name with the form's charset, and some containers obey it. */
    private void addCharsetField() {
        Search field = new Search(CHARSET_FIELD);
        if (isForm()) {
            new FormReading(field, List.of(), true).read(bytes);
        }
        parts.forEach(part -> search(field, part));
        List<String> names = field.values().stream().distinct().toList();
        if (names.size() > 1) {
            throw Rejection.malformed("The form names more than one charset.");
        }
        Charset charset = names.isEmpty() ? null : Text.charset(names.get(0).trim());
        if (charset != null) {
            charsets.add(charset);
        }
    }

    /** Parsers differ over backslashes and single quotes in a name. */
    private static String unquote(String name) {
        return name.replace("\\", "").replace("'", "");
    }

    private static void requireAscii(Set<Charset> declared) {
        if (!declared.stream().allMatch(Text::extendsAscii)) {
            throw Rejection.unsupported("The form's charset is not supported. Use UTF-8.");
        }
    }

    private static boolean holds(String text, String word) {
        return text.toLowerCase(Locale.ROOT).contains(word);
    }

    private boolean isMultipart() {
        return type.startsWith("multipart/");
    }

    private boolean isForm() {
        return type.contains("x-www-form-urlencoded");
    }
}
