package dev.weir.body;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reduces the spellings that an application may take for one value to one text, in time linear in their length. */
final class Folding {
    /** Normalising sorts a run of marks in quadratic time. No language has a longer run (UAX 15). */
    private static final int MAX_MARKS = 30;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\p{Nd}++)");
    private static final Pattern HEX = Pattern.compile("[+-]?(?:0x|#)0*([0-9a-f]{1,32})");

    private Folding() {}

    static String value(String text) {
        String folded = withoutPadding(text(text));
        // An application that parses an account number ignores a plus, zeros in front, spaces and the script.
        String compact = folded.replace(" ", "");
        String digits = magnitude(compact);
        if (digits == null) {
            return folded;
        }
        return compact.startsWith("-") && !digits.equals("0") ? "-" + digits : digits;
    }

    /** The decimal digits of a whole number, or null for any other text. */
    private static @Nullable String magnitude(String text) {
        Matcher decimal = DECIMAL.matcher(text);
        if (decimal.matches()) {
            StringBuilder digits = new StringBuilder();
            decimal.group(1)
                    .codePoints()
                    .map(c -> Character.digit(c, 10))
                    .dropWhile(d -> d == 0)
                    .forEach(digits::append);
            return digits.isEmpty() ? "0" : digits.toString();
        }
        Matcher hex = HEX.matcher(text);
        return hex.matches() ? new BigInteger(hex.group(1), 16).toString() : null;
    }

    /** Base64's padding, which is also where a decoder that splits a pair at every equals sign stops. */
    private static String withoutPadding(String text) {
        int end = text.length();
        while (end > 1 && (text.charAt(end - 1) == '=' || text.charAt(end - 1) == ' ')) {
            end--;
        }
        return text.substring(0, end);
    }

    /** Only as {@code equalsIgnoreCase} would. No application normalises names, and a body can hold very many. */
    static String name(String name) {
        char[] folded = visible(name).toCharArray();
        for (int i = 0; i < folded.length; i++) {
            folded[i] = Character.toLowerCase(Character.toUpperCase(folded[i]));
        }
        return new String(folded);
    }

    private static String text(String text) {
        if (Text.isAscii(text)) {
            return visible(text).toLowerCase(Locale.ROOT);
        }
        String cased = foldCase(Normalizer.normalize(visible(text), Normalizer.Form.NFKD));
        return Normalizer.normalize(visible(withoutAccents(visible(cased))), Normalizer.Form.NFKC);
    }

    /** A database's usual collation finds bob's account by "bób". Marks on other scripts' letters make other words. */
    private static String withoutAccents(String decomposed) {
        StringBuilder kept = new StringBuilder(decomposed.length());
        decomposed.codePoints().forEach(c -> {
            if (!isMark(c) || (!kept.isEmpty() && kept.charAt(kept.length() - 1) >= 0x80)) {
                kept.appendCodePoint(c);
            }
        });
        return kept.toString();
    }

    /** Drops what can't be seen, trims, and makes each run of spaces one. */
    static String visible(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        boolean space = false;
        int marks = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            if (Character.isSpaceChar(c)) {
                space = !kept.isEmpty();
            } else if (!isInvisible(c)) {
                marks = isMark(c) ? marks + 1 : 0;
                if (marks <= MAX_MARKS) {
                    (space ? kept.append(' ') : kept).appendCodePoint(c);
                    space = false;
                }
            }
        }
        return kept.toString();
    }

    /** Goes down, up and down again, which unites ß with SS, the sigmas, and the dotted and dotless i. */
    private static String foldCase(String decomposed) {
        StringBuilder folded = new StringBuilder(decomposed.length());
        decomposed.codePoints().forEach(c -> {
            boolean dotOnI = c == 0x307 && !folded.isEmpty() && folded.charAt(folded.length() - 1) == 'i';
            if (!dotOnI) {
                String upper = Character.toString(Character.toLowerCase(c)).toUpperCase(Locale.ROOT);
                folded.append(upper.toLowerCase(Locale.ROOT));
            }
        });
        return folded.toString();
    }

    /** Controls, format characters, and the rest of Unicode's default ignorable code points. */
    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || switch (c) {
                    case 0x34f, 0x115f, 0x1160, 0x17b4, 0x17b5, 0x2065, 0x3164, 0xffa0 -> true;
                    default ->
                        (c >= 0x180b && c <= 0x180f)
                                || (c >= 0xfe00 && c <= 0xfe0f)
                                || (c >= 0xfff0 && c <= 0xfff8)
                                || (c >= 0xe0000 && c <= 0xe0fff);
                };
    }

    /** The two half-width sound marks are letters that normalise to marks. */
    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || c == 0xff9e
                || c == 0xff9f;
    }
}
