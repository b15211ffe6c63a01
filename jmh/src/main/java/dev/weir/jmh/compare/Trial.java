package dev.weir.jmh.compare;

import java.util.List;

/**
 * One benchmark with one value for each parameter.
 *
 * @param tags the section and the target rows by which {@code --only} picks it
 * @param jvm trials with the same name share a JVM, or else are forked from one
 * @param what the benchmark and its options, as JMH takes them
 * @param coldStart the seconds of warm-up to add if it is the first in its JVM
 */
record Trial(List<String> tags, String jvm, String what, Timing timing, double coldStart) {

    Trial with(Timing other) {
        return new Trial(tags, jvm, what, other, coldStart);
    }

    String command() {
        return what + " " + timing.options();
    }
}
