package dev.weir.cli.log;

/** Reads numbers in place and exactly, which a double can't do for a time in microseconds. */
final class Decimals {
    private Decimals() {}

    /** The number times {@code unit}, a power of ten, without what is left of the fraction; -1 if it is no number. */
    static long scaled(String text, int from, int to, long unit) {
        long value = 0;
        long place = -1;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (text.charAt(i) == '.' && place < 0 && i > from && i < to - 1) {
                place = unit;
            } else if (digit < 0 || digit > 9 || value > Long.MAX_VALUE / 20) {
                return -1;
            } else if (place < 0) {
                value = value * 10 + digit * unit;
            } else {
                place /= 10;
                value += digit * place;
            }
        }
        return from < to ? value : -1;
    }
}
