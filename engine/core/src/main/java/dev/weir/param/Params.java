package dev.weir.param;

import dev.weir.body.Fields;
import dev.weir.body.Rejection;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A rule's {@code params}. */
public final class Params {
    private final List<Bound> bounds;

    private Params(List<Bound> bounds) {
        this.bounds = bounds;
    }

    public static Params read(Setting setting) {
        List<Bound> bounds = new ArrayList<>();
        setting.entries().forEach((name, entry) -> {
            if (name.isBlank()) {
                throw entry.error("a parameter's name is missing");
            }
            bounds.addAll(read(name, entry.block("min", "max", "max-length", "one-of", "after", "max-span")));
        });
        if (bounds.isEmpty()) {
            throw setting.error("name a parameter, such as 'per_page: {max: 100}'");
        }
        return new Params(List.copyOf(bounds));
    }

    /**
     * Checks every occurrence of every parameter.
     *
     * @throws Rejection with 400, naming the first parameter that is out of bounds, or as {@link Fields#all} does
     */
    public void check(Fields fields) {
        bounds.forEach(bound -> bound.check(fields));
    }

    private static List<Bound> read(String name, Block block) {
        List<Bound> bounds = new ArrayList<>();
        if (block.get("one-of").isPresent()) {
            for (String other : List.of("min", "max", "max-length", "after", "max-span")) {
                block.forbid(other, "'one-of' already says which values pass; keep one of the two");
            }
            Set<String> allowed = block.require("one-of").nonEmptyList().stream()
                    .map(Setting::text)
                    .collect(Collectors.toUnmodifiableSet());
            bounds.add(each(name, allowed::contains, "be one of the allowed values"));
        }
        block.get("max-length").ifPresent(setting -> {
            long most = setting.number(0, Integer.MAX_VALUE);
            bounds.add(each(name, value -> length(value) <= most, "be at most " + most + " characters long"));
        });
        if (block.get("min").isPresent() || block.get("max").isPresent()) {
            block.forbid("after", "'min' and 'max' are for numbers and 'after' is for dates; keep one kind");
            Range range = Range.read(block);
            bounds.add(each(name, range::contains, "be " + range.describe()));
        }
        if (block.get("after").isPresent() || block.get("max-span").isPresent()) {
            bounds.add(DateSpan.read(name, block));
        }
        if (bounds.isEmpty()) {
            throw block.error("give a bound: min, max, max-length, one-of, or after with max-span");
        }
        return bounds;
    }

    private static Bound each(String name, Predicate<String> passes, String demand) {
        return fields -> {
            if (!Bound.given(fields, name).stream().allMatch(passes)) {
                throw Bound.violation(name, demand);
            }
        };
    }

    /** A text area counts a line break as one character, and then sends it as two. */
    private static int length(String value) {
        String lines = value.replace("\r\n", "\n");
        return lines.codePointCount(0, lines.length());
    }
}
