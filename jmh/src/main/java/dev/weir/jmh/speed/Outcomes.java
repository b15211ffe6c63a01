package dev.weir.jmh.speed;

/** The parameter that says which way every decision of a benchmark must go. */
final class Outcomes {
    private Outcomes() {}

    static boolean admits(String outcome) {
        return switch (outcome) {
            case "admitted" -> true;
            case "refused" -> false;
            default -> throw new IllegalArgumentException("the outcome is admitted or refused, not " + outcome);
        };
    }
}
