package dev.weir.match;

import java.util.List;

/** The requests that a rule applies to: those on any route of {@code match} and on none of {@code except}. */
public record Scope(List<Route> match, List<Route> except) {}
