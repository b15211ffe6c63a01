package dev.weir.jmh.compare;

/**
 * A trial's budget. The warm-up is one long iteration, since each start and stop of 64 threads takes time.
 *
 * @param forks 0 to run in a JVM that it shares with other trials
 * @param overhead the seconds that each fork takes to start and stop, as seen on two cores
 */
record Timing(int forks, double warmUp, int iterations, double iteration, double overhead) {

    double seconds() {
        return Math.max(1, forks) * (warmUp + iterations * iteration + overhead);
    }

    Timing withWarmUp(double seconds) {
        return new Timing(forks, seconds, iterations, iteration, overhead);
    }

    Timing plusOverhead(double seconds) {
        return new Timing(forks, warmUp, iterations, iteration, overhead + seconds);
    }

    Timing cutShort() {
        return new Timing(
                0, Math.min(warmUp, 0.05), Math.min(iterations, 3), iterations > 1 ? 0.03 : iteration, overhead);
    }

    String options() {
        return "-f %d -wi %d -w %dms -i %d -r %dms"
                .formatted(
                        forks, warmUp > 0 ? 1 : 0, Math.round(warmUp * 1000), iterations, Math.round(iteration * 1000));
    }
}
