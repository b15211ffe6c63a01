package dev.weir.store;

/** What becomes of a rule while its shared store doesn't answer. */
public enum OnFailure {
    /** Each node enforces its share of the limit. */
    LOCAL,
    ALLOW,
    REFUSE
}
