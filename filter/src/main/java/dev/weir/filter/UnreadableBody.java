package dev.weir.filter;

import org.jspecify.annotations.Nullable;

/** The container would have refused to parse this body. If the application lets this through, the filter answers. */
final class UnreadableBody extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** More than any framework wraps an exception, and an end to a circle of causes. */
    private static final int MAX_CAUSES = 16;

    final int status;

    UnreadableBody(int status, String message) {
        super(message);
        this.status = status;
    }

    static @Nullable UnreadableBody behind(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof UnreadableBody unreadable) {
                return unreadable;
            }
            cause = cause.getCause();
        }
        return null;
    }
}
