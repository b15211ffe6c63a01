package dev.weir.request;

import org.jspecify.annotations.Nullable;

/** What is known about a request only once the container has authenticated it. */
public interface Identity {

    /** The authenticated user's name, never one that the client merely claims. */
    @Nullable
    String user();

    boolean hasRole(String role);

    /** The id of an existing session. Creates none, and ignores an id that the server doesn't know. */
    @Nullable
    String session();

    @Nullable
    Object attribute(String name);

    /** The parts of an identity that a rule can depend on. */
    enum Fact {
        USER,
        SESSION,
        ATTRIBUTE
    }
}
