package dev.weir.rule;

import dev.weir.body.Fields;
import dev.weir.key.Key;
import dev.weir.match.Match;
import dev.weir.request.Identity;
import dev.weir.request.Query;
import dev.weir.setting.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value that a key is made of, such as {@code ip} or {@code header:X-Api-Key}. */
public record KeyPart(Type type, String name, Key.Kind kind) {
    private static final List<String> WORDS = Arrays.stream(Type.values())
            .map(type -> type.name().toLowerCase(Locale.ROOT))
            .toList();

    public enum Type {
        IP,
        USER,
        SESSION,
        ROUTE,
        GLOBAL,
        HEADER,
        COOKIE,
        QUERY,
        PATH,
        ATTRIBUTE,
        FIELD
    }

    static KeyPart parse(String text) {
        String[] pieces = text.strip().split("\\h*:\\h*", 2);
        String word = pieces[0].toLowerCase(Locale.ROOT);
        if (!WORDS.contains(word)) {
            throw new IllegalArgumentException("unknown key part '" + word + "'; " + Spelling.suggest(word, WORDS)
                    + " (join parts with + for 'together' or | for 'the first present')");
        }
        Type type = Type.values()[WORDS.indexOf(word)];
        String name = pieces.length == 1 ? "" : pieces[1];
        Key.Kind fixed = switch (type) {
            case IP -> Key.Kind.IP;
            case USER -> Key.Kind.USER;
            case SESSION -> Key.Kind.SESSION;
            case ROUTE -> Key.Kind.ROUTE;
            case GLOBAL -> Key.Kind.GLOBAL;
            case HEADER, COOKIE, QUERY, PATH, ATTRIBUTE, FIELD -> null;
        };
        if (fixed != null && pieces.length > 1) {
            throw new IllegalArgumentException("'" + word + "' takes no name");
        }
        if (fixed == null && !name.matches(type == Type.HEADER ? "[\\w.-]+" : "[^\\h,]+")) {
            throw new IllegalArgumentException("'" + word + "' needs one name, as in " + word + ":NAME");
        }
        String label = word + ":" + (type == Type.HEADER ? name.toLowerCase(Locale.ROOT) : name);
        return new KeyPart(type, name, fixed == null ? new Key.Kind(label, true) : fixed);
    }

    public boolean isAlwaysPresent() {
        return type == Type.IP || type == Type.ROUTE || type == Type.GLOBAL;
    }

    public Stream<Identity.Fact> needs() {
        return switch (type) {
            case USER -> Stream.of(Identity.Fact.USER);
            case SESSION -> Stream.of(Identity.Fact.SESSION);
            case ATTRIBUTE -> Stream.of(Identity.Fact.ATTRIBUTE);
            case IP, ROUTE, GLOBAL, HEADER, COOKIE, QUERY, PATH, FIELD -> Stream.empty();
        };
    }

    /** Whether only the client itself can send this value. Anyone can name another's account, or a page. */
    public boolean isPersonal() {
        return switch (type) {
            case IP, USER, SESSION, HEADER, COOKIE, ATTRIBUTE -> true;
            case ROUTE, GLOBAL, QUERY, PATH, FIELD -> false;
        };
    }

    @Nullable
    String valueIn(Caller caller, Match<?> match, int ipv6Prefix, boolean fold) {
        return switch (type) {
            case IP -> caller.countedAs(ipv6Prefix);
            case USER -> caller.identity().user();
            case SESSION -> caller.identity().session();
            case ROUTE -> match.route().toString();
            case GLOBAL -> "*";
            case HEADER -> caller.request().header(name);
            case COOKIE -> caller.request().cookie(name);
            case QUERY -> Query.first(caller.request().query(), name);
            case PATH -> match.segment(name);
            case ATTRIBUTE -> Objects.toString(caller.identity().attribute(name), null);
            case FIELD -> {
                String value = caller.fields().one(name);
                yield value != null && fold ? Fields.fold(value) : value;
            }
        };
    }
}
