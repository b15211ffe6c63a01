package dev.weir.servertests.soak;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Replaces the nodes' rules again and again, also in outages. Every third file is broken. */
final class Reloads {
    /** Out of step with the faults, so that it meets each of their phases. */
    private static final int PERIOD_MILLIS = 11_000;

    private final Schedule schedule;
    private final String template;
    private final List<Node> nodes;
    private int inForce = 1;
    private int good;
    private int broken;
    private int wrong;

    Reloads(Schedule schedule, String template, List<Node> nodes) {
        this.schedule = schedule;
        this.template = template;
        this.nodes = nodes;
        schedule.repeat(PERIOD_MILLIS, PERIOD_MILLIS, round -> reload(round + 2));
    }

    /** Each has a rule of a new name, whose limit is its number, and another cap on concurrency. */
    static String edition(String template, int number) {
        return template.replace("@EDITION@", "" + number).replace("@CAP@", "" + (2 + number % 4));
    }

    private static String damage(String text, int number) {
        return switch (number / 3 % 3) {
            case 0 -> text.replace("tarpit: 500ms", "tarpt: 500ms");
            case 1 -> text.substring(0, text.indexOf("  shared:"));
            default -> text.replace("rules:", "rules: [");
        };
    }

    private void reload(int number) throws Exception {
        boolean breaks = number % 3 == 0;
        String text = edition(template, number);
        if (breaks) {
            broken++;
        } else {
            good++;
            inForce = number;
        }
        for (Node node : nodes) {
            Path draft = Files.writeString(node.rules.resolveSibling("draft"), breaks ? damage(text, number) : text);
            Files.move(draft, node.rules, StandardCopyOption.ATOMIC_MOVE);
        }
        for (Node node : nodes) {
            if (!Results.soon(() -> hasFollowed(node))) {
                wrong++;
                schedule.say(node.name + " has not dealt with edition " + number + ": " + node.vitals());
            }
        }
    }

    private boolean hasFollowed(Node node) throws Exception {
        Node.Vitals vitals = node.vitals();
        return vitals.number("reloads") == good
                && vitals.number("failedReloads") == broken
                && Integer.toString(inForce)
                        .equals(node.get(Mix.newAddress(), "/probe/edition").header("X-RateLimit-Limit"));
    }

    void report(Results results) {
        results.check(
                "reloads",
                wrong == 0 && good > 0 && broken > 0,
                "%d good and %d broken files on each node; %d mishandled".formatted(good, broken, wrong));
    }
}
