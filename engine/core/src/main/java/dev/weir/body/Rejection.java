package dev.weir.body;

/** A request is refused for what it holds. The message is fit for the client, and repeats nothing that it sent. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final String INVALID_FIELD = "invalid_field";

    private final int status;
    private final String error;

    public Rejection(int status, String error, String message) {
        super(message, null, false, false);
        this.status = status;
        this.error = error;
    }

    static Rejection tooLarge() {
        return new Rejection(413, "body_too_large", "The request's body is too large.");
    }

    static Rejection tooSlow() {
        return new Rejection(408, "body_timeout", "The request's body took too long to arrive.");
    }

    static Rejection noRoom() {
        return new Rejection(503, "body_capacity", "The server is receiving too much just now. Try again shortly.");
    }

    static Rejection malformed(String message) {
        return new Rejection(400, "malformed_body", message);
    }

    static Rejection unsupported(String message) {
        return new Rejection(415, "unsupported_body", message);
    }

    /** Leaves the field's name out, since it may be a honeypot's. */
    static Rejection field(String problem) {
        return new Rejection(400, INVALID_FIELD, "A field of the request " + problem + ".");
    }

    /** Whether the fault is in the field that was asked for, and not in the body as a whole. */
    public boolean isAboutField() {
        return error.equals(INVALID_FIELD);
    }

    public int status() {
        return status;
    }

    /** A short code, such as {@code body_too_large}. */
    public String error() {
        return error;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
