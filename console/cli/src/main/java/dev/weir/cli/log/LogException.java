package dev.weir.cli.log;

/** A log can't be read. The message names the file and the cause. */
public final class LogException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LogException(String message) {
        super(message);
    }
}
