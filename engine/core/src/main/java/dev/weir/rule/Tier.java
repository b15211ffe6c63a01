package dev.weir.rule;

/** The limits for requests that meet a condition. */
public record Tier(Condition when, Limits limits) {}
