package dev.weir.store.shared;

/**
 * A text on a {@link Board}.
 *
 * @param millis how much longer it stays. Posting one with 0 takes it down.
 */
public record Notice(String name, String text, long millis) {}
