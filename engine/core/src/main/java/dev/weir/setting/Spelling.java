package dev.weir.setting;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The advice for an unknown {@code word}: the nearest known one, or else all of them. */
    public static String suggest(String word, List<String> known) {
        String plain = plain(word);
        return known.stream()
                .filter(name -> distance(plain, name) <= Math.min(2, name.length() / 2))
                .min(Comparator.comparingInt(name -> distance(plain, name)))
                .map(name -> "did you mean '" + name + "'?")
                .orElse("expected one of " + String.join(", ", known));
    }

    static String plain(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-");
    }

    /** Levenshtein's distance, kept to one row. */
    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int above = row[j];
                row[j] = i == 0
                        ? j
                        : Math.min(
                                Math.min(above, row[j - 1]) + 1,
                                diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
                diagonal = above;
            }
        }
        return row[b.length()];
    }
}
