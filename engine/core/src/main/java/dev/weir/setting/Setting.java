package dev.weir.setting;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A value in a rules file. Each way to read it throws a {@link RulesException} that points here if it can't. */
public final class Setting {
    private static final int MAX_TEXT = 1000;
    private static final int MAX_ITEMS = 10_000;

    private final Source source;
    private final String path;
    private final Node place;
    private final Node value;
    private @Nullable List<Setting> items;

    Setting(Source source, String path, Node place, Node value) {
        this.source = source;
        this.path = path;
        this.place = place;
        this.value = value;
    }

    public boolean isBlock() {
        return value instanceof MappingNode;
    }

    public boolean isList() {
        return value instanceof SequenceNode;
    }

    /** The text with variables substituted, which may be empty. */
    public String textOrEmpty() {
        if (!(value instanceof ScalarNode scalar)) {
            throw error("expected a single value, not a " + (isBlock() ? "block" : "list"));
        }
        return check(() -> source.substitute(scalar.getValue()).strip());
    }

    /** Short text, which bounds the time that any pattern can take over it. */
    public String text() {
        String text = textOrEmpty();
        if (text.isEmpty()) {
            throw error("a value is missing");
        }
        if (text.length() > MAX_TEXT) {
            throw error("a value is at most 1,000 characters");
        }
        return text;
    }

    /** Reads the text with a parser that throws {@link IllegalArgumentException}. */
    public <T> T as(Function<String, T> parser) {
        return check(() -> parser.apply(text()));
    }

    /** Runs {@code work}, and blames this setting for any {@link IllegalArgumentException}. */
    public <T> T check(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    public long number(long min, long max) {
        long number = as(Amounts::count);
        if (number < min || number > max) {
            throw error("expected a number from " + min + " to " + max + ", not " + number);
        }
        return number;
    }

    public Duration duration() {
        return as(Amounts::duration);
    }

    /** A time within bounds that are written as a user would, such as {@code 1s}. */
    public long micros(String least, String most) {
        Duration time = duration();
        if (time.compareTo(Amounts.duration(least)) < 0 || time.compareTo(Amounts.duration(most)) > 0) {
            throw error("expected a time from " + least + " to " + most);
        }
        return TimeUnit.MICROSECONDS.convert(time);
    }

    public long bytes() {
        return as(Amounts::bytes);
    }

    public boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw error("expected true or false, not '" + text() + "'");
        };
    }

    /** The constant that the text names, in any letter case and with hyphens for underscores. */
    public <E extends Enum<E>> E choice(Class<E> type) {
        return choice(List.of(type.getEnumConstants()));
    }

    public <E extends Enum<E>> E choice(List<E> constants) {
        List<String> names = constants.stream()
                .map(constant -> Spelling.plain(constant.name()))
                .toList();
        int index = names.indexOf(Spelling.plain(text()));
        if (index < 0) {
            throw error("unknown value '" + text() + "'; " + Spelling.suggest(text(), names));
        }
        return constants.get(index);
    }

    /** The items of a list. Anything else is a list of one. */
    public List<Setting> list() {
        if (items == null) {
            items = value instanceof SequenceNode sequence
                    ? sequence.getValue().stream()
                            .map(item -> new Setting(source, path, item, item))
                            .toList()
                    : List.of(this);
        }
        return items;
    }

    public List<Setting> nonEmptyList() {
        List<Setting> list = list();
        if (list.isEmpty()) {
            throw error("the list is empty");
        }
        if (list.size() > MAX_ITEMS) {
            throw error("a list has at most 10,000 items");
        }
        return list;
    }

    /** The settings of a block whose names the user chooses, in the file's order. */
    public Map<String, Setting> entries() {
        if (!(value instanceof MappingNode mapping)) {
            throw error("expected 'name: value' settings here, indented, with a space after each colon");
        }
        Map<String, Setting> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : mapping.getValue()) {
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                throw error("expected a name before the colon");
            }
            String name = key.getValue();
            Setting entry = new Setting(source, path.isEmpty() ? name : path + "." + name, key, tuple.getValueNode());
            Setting earlier = entries.put(name, entry);
            if (earlier != null) {
                throw entry.error("already set on line " + earlier.line() + "; keep one of the two");
            }
        }
        return entries;
    }

    /** A block that may hold the {@code known} settings and no others. */
    public Block block(List<String> known) {
        Map<String, Setting> entries = entries();
        entries.forEach((name, entry) -> {
            if (!known.contains(name)) {
                throw entry.error("unknown setting; " + Spelling.suggest(name, known));
            }
        });
        return new Block(this, entries);
    }

    public Block block(String... known) {
        return block(List.of(known));
    }

    /** This value as short for a block with one setting, as {@code concurrency: 3} is for {@code {max: 3}}. */
    public Block standingFor(String name) {
        return new Block(this, Map.of(name, this));
    }

    /** A value that is equal for settings that differ only in layout, quotes, comments or the order of names. */
    public Object meaning() {
        if (isBlock()) {
            return entries().entrySet().stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, entry -> entry.getValue().meaning()));
        }
        return isList() ? list().stream().map(Setting::meaning).toList() : textOrEmpty();
    }

    public RulesException error(String cause) {
        return source.error(line(), path.isEmpty() ? cause : path + ": " + cause);
    }

    private int line() {
        return place.getStartMark().map(Mark::getLine).orElse(0) + 1;
    }
}
