package dev.weir.jmh.atomicity;

/** One decision, which was made at some moment from {@code start} to {@code end}, in microseconds. */
record Call(long start, long end, boolean admitted) {}
