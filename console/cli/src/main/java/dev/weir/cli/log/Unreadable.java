package dev.weir.cli.log;

/** Why a line doesn't fit its format. A log may hold millions of them, so it has no stack trace. */
final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    Unreadable(String reason) {
        super(reason, null, false, false);
    }
}
