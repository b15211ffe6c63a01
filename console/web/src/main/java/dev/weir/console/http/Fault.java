package dev.weir.console.http;

/** Ends a request with this status, and tells the caller why. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Fault(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    public int status() {
        return status;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
