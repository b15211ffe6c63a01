package dev.weir.rule;

import dev.weir.request.Completion;
import org.jspecify.annotations.Nullable;

/** Tells whether an attempt succeeded. Whatever it doesn't recognise is a failure. */
public sealed interface Success {

    /**
     * Judges a request that ended without an exception.
     *
     * @param base what precedes the rules' paths in a URL
     * @param path the request's, which a relative redirect starts from
     */
    boolean describes(Completion completion, String base, String path);

    /** Whether it goes by the response alone, which a client that was signed in already may get as well. */
    default boolean isCircumstantial() {
        return false;
    }

    /** The container's own FORM authentication. */
    record FormLogin() implements Success {
        @Override
        public boolean describes(Completion completion, String base, String path) {
            return completion.formLoginSucceeded();
        }
    }

    record Signs(Sign success, @Nullable Sign failure) implements Success {
        @Override
        public boolean isCircumstantial() {
            return success.attribute() == null;
        }

        @Override
        public boolean describes(Completion completion, String base, String path) {
            Redirect redirect = Redirect.of(completion, base, path);
            // Sending a client back, to HTTPS or without a trailing slash, says nothing of its password.
            if (success.isBare()
                    && completion.status() / 100 == 3
                    && (redirect == null || redirect.leadsBackTo(path))) {
                return false;
            }
            return success.shows(completion, redirect) && (failure == null || !failure.shows(completion, redirect));
        }
    }
}
