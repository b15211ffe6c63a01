package dev.weir.cache;

import dev.weir.request.Header;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The members of a {@code Cache-Control} header. */
record Directives(List<String> members) {
    static final String HEADER = "Cache-Control";

    static Directives of(List<Header> headers) {
        return new Directives(Fields.members(Fields.lines(headers, HEADER)));
    }

    /** An argument makes no difference: {@code private="X"} counts as {@code private}. */
    boolean hasAny(String... names) {
        return members.stream().map(Directives::name).anyMatch(Arrays.asList(names)::contains);
    }

    /** The least, if it is repeated, and 0 if it is unreadable. */
    OptionalLong seconds(String name) {
        return members.stream()
                .filter(member -> name(member).equals(name))
                .map(member -> member.substring(member.indexOf('=') + 1).replace("\"", ""))
                .mapToLong(value -> Fields.number(value.strip()).orElse(0))
                .min();
    }

    /** The same, with nothing left that lets a shared cache keep the response. */
    String madePrivate() {
        List<String> dropped = List.of("public", "private", "s-maxage");
        return Stream.concat(Stream.of("private"), members.stream().filter(m -> !dropped.contains(name(m))))
                .collect(Collectors.joining(", "));
    }

    private static String name(String member) {
        int equals = member.indexOf('=');
        return Fields.lower(equals < 0 ? member : member.substring(0, equals).strip());
    }
}
