package dev.weir.cli;

/** What the process returns. Bad usage is picocli's 2. */
final class ExitCode {
    static final int OK = 0;

    /** The command did its work, and found what the caller asked to be told of. */
    static final int FOUND = 1;

    static final int BAD_RULES = 3;
    static final int BAD_LOG = 4;
    static final int FAULT = 70;

    private ExitCode() {}
}
