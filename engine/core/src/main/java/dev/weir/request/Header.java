package dev.weir.request;

/** One line of a header. */
public record Header(String name, String value) {}
