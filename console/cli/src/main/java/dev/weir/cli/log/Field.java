package dev.weir.cli.log;

/** What a log line can tell. The last four come with a name. */
public enum Field {
    ADDRESS,
    USER,
    SESSION,
    TIME,
    /** The digits after the seconds, where they are logged apart. */
    FRACTION,
    REQUEST_LINE,
    METHOD,
    /** The path and the query, as sent. */
    TARGET,
    /** The path, which some servers have decoded, and perhaps the query. */
    PATH,
    QUERY,
    HOST,
    STATUS,
    DURATION,
    OTHER,
    HEADER,
    COOKIE,
    RESPONSE_HEADER,
    ATTRIBUTE
}
