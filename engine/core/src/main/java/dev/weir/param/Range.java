package dev.weir.param;

import dev.weir.setting.Amounts;
import dev.weir.setting.Block;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The numbers from {@code min} to {@code max}, written so plainly that every parser reads the same number. */
record Range(BigDecimal min, @Nullable BigDecimal max) {
    private static final Pattern PLAIN = Pattern.compile("-?(?:[0-9]{1,40}(?:\\.[0-9]{1,40})?|\\.[0-9]{1,40})");

    /** With no {@code min} it starts at 0, because many applications take -1 for "no limit". */
    static Range read(Block block) {
        BigDecimal min =
                block.get("min").map(setting -> setting.as(Range::bound)).orElse(BigDecimal.ZERO);
        BigDecimal max =
                block.get("max").map(setting -> setting.as(Range::bound)).orElse(null);
        if (max != null && min.compareTo(max) > 0) {
            throw block.error("min (0 unless set) is more than max, so no number could pass; lower min or raise max");
        }
        return new Range(min, max);
    }

    boolean contains(String value) {
        String text = value.strip();
        if (!PLAIN.matcher(text).matches() || (isWhole() && text.contains(".")) || !contains(new BigDecimal(text))) {
            return false;
        }
        // Integer.decode takes a leading zero for octal.
        return !text.matches("-?0[0-7]+") || contains(new BigDecimal(new BigInteger(text, 8)));
    }

    String describe() {
        String kind = isWhole() ? "a whole number" : "a number";
        return max == null
                ? kind + " of at least " + min.toPlainString()
                : kind + " from " + min.toPlainString() + " to " + max.toPlainString();
    }

    /** In many locales a point groups digits, and 1.000 is a thousand. So only a bound that has one lets one pass. */
    private boolean isWhole() {
        return min.scale() <= 0 && (max == null || max.scale() <= 0);
    }

    private boolean contains(BigDecimal number) {
        return number.compareTo(min) >= 0 && (max == null || number.compareTo(max) <= 0);
    }

    private static BigDecimal bound(String text) {
        if (PLAIN.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        try {
            return BigDecimal.valueOf(Amounts.count(text));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected a number such as 100, -5 or 0.5, not '" + text + "'", e);
        }
    }
}
