package dev.weir.rule;

/** A named limiter of the Java API. */
public record Policy(String name, Limits limits, Mode mode) {

    /** Its name among the rules. No rule's own can hold a slash, so the two never share a counter or a figure. */
    public static String ruleFor(String name) {
        return "limiter/" + name;
    }

    public String rule() {
        return ruleFor(name);
    }
}
