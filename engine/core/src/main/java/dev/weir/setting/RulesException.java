package dev.weir.setting;

/** A rules file can't be used. The message gives the file, the line, the cause and, if there is one, the likely fix. */
public final class RulesException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RulesException(String message) {
        super(message);
    }
}
