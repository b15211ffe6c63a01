package dev.weir.rule;

/** Which headers tell a client about its quota. */
public enum HeaderStyle {
    X_RATELIMIT,
    IETF,
    NONE
}
