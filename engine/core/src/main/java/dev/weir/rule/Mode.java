package dev.weir.rule;

/** Whether a rule refuses, or only counts and reports. */
public enum Mode {
    ENFORCE,
    SHADOW
}
