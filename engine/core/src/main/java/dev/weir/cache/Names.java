package dev.weir.cache;

import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Names of headers or cookies. One that ends in {@code *} stands for all that begin so. */
final class Names {
    private final Set<String> names;
    private final List<String> prefixes;

    Names(Collection<String> names) {
        this.names = new TreeSet<>(names);
        prefixes = names.stream()
                .filter(name -> name.endsWith("*"))
                .map(name -> name.substring(0, name.length() - 1))
                .toList();
    }

    static List<String> read(Block block, String setting) {
        return block.get(setting).stream()
                .flatMap(list -> list.list().stream())
                .map(Names::name)
                .toList();
    }

    private static String name(Setting item) {
        if (!item.text().matches("[\\w!#$%&'+.^`|~-]+\\*?")) {
            throw item.error("expected one name, or the start of one followed by *, not '" + item.text() + "'");
        }
        return item.text();
    }

    boolean contains(String name) {
        return names.contains(name) || prefixes.stream().anyMatch(name::startsWith);
    }

    @Override
    public String toString() {
        return names.toString();
    }
}
