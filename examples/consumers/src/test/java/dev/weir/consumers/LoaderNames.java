package dev.weir.consumers;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Learns the loader's settings from the loader, by putting a block with an unknown name in place of each. */
final class LoaderNames {
    /** Stands for a name that the user chooses. */
    static final String ANY = "x";

    private static final String UNKNOWN = "qqqqqqqq";

    /** Files in which the loader gets as far as each setting. Every probe fails before a store is opened. */
    private static final List<String> RULES = List.of(
            "{limit: 9/s, steps: {delay: {after: 1}, challenge: {after: 1}}, distinct: {of: user, limit: 1/s}}",
            "{limit: 9/s, algorithm: leaky-bucket, tiers: {when: user, limit: 1/s}, response: {body: a}}",
            "{limit: 9/s, algorithm: fixed-window, concurrency: {max: 1}, cache: {ttl: 1s, for: everyone}}",
            "{concurrency: {adaptive: true}, params: {x: {after: a, max-span: 1day}}}",
            "{login: {account: user}, success: {location: /a}}");

    private static final List<String> STORES = List.of(
            "{redis: {url: 'rediss://127.0.0.1:PORT', tls: {keystore: none.p12}}}",
            "{redis: {cluster: '127.0.0.1:PORT'}}",
            "{redis: {sentinel: {master: a, nodes: '127.0.0.1:PORT'}}}",
            "{hazelcast: {members: '127.0.0.1:PORT'}}",
            "{hazelcast: {members: '127.0.0.1:PORT', embedded: {port: PORT}}}",
            "{hazelcast: {}}");

    private final List<JsonNode> files = new ArrayList<>();
    private final Set<String> paths = new TreeSet<>();

    private LoaderNames(int port) {
        String file = "{trusted-proxies: none, cors: {origins: '*'}, limiters: {x: %s}, rules: {x: %s}%s}";
        for (String rule : RULES) {
            files.add(SchemaTest.tree(file.formatted("{limit: 1/s, algorithm: leaky-bucket}", rule, "")));
        }
        files.add(SchemaTest.tree(file.formatted("{limit: 1/s, algorithm: fixed-window}", RULES.get(0), "")));
        for (String store : STORES) {
            for (String name : List.of("store", "cache-store")) {
                String setting = ", " + name + ": " + store.replace("PORT", Integer.toString(port));
                files.add(SchemaTest.tree(file.formatted("{limit: 1/s}", RULES.get(2), setting)));
            }
        }
    }

    /** Paths such as {@code rules.x.ban.first}. The stores' addresses have {@code port}, which the caller holds. */
    static Set<String> all(int port) {
        LoaderNames names = new LoaderNames(port);
        names.explore(List.of());
        return names.paths;
    }

    private void explore(List<String> path) {
        for (String name : namesWithin(path)) {
            List<String> inner = Stream.concat(path.stream(), Stream.of(name)).toList();
            paths.add(String.join(".", inner));
            explore(inner);
        }
    }

    private List<String> namesWithin(List<String> path) {
        String here = String.join(".", path);
        String list = ": " + (here.isEmpty() ? "" : here + ".") + UNKNOWN + ": unknown setting; expected one of ";
        Set<String> errors = new TreeSet<>();
        for (JsonNode file : files) {
            // With another store's settings in the file, a probe that went unread would open that store.
            if (Stream.of("store", "cache-store").anyMatch(store -> file.has(store) && path.indexOf(store) != 0)) {
                continue;
            }
            String error = errorFor(file, path);
            if (error.contains(list)) {
                return List.of(
                        error.substring(error.indexOf(list) + list.length()).split(", ", -1));
            }
            if (error.contains(here + "." + UNKNOWN + ": expected 'name: value'")) {
                return List.of(ANY);
            }
            if (error.contains(here + ": expected a single value") || error.contains(here + ": write one line")) {
                return List.of();
            }
            errors.add(error);
        }
        throw new AssertionError("add a file in which the loader reads " + here + "; it said " + errors);
    }

    private static String errorFor(JsonNode file, List<String> path) {
        ObjectNode copy = (ObjectNode) file.deepCopy();
        ObjectNode block = copy;
        for (String name : path) {
            block = block.get(name) instanceof ObjectNode inner ? inner : block.putObject(name);
        }
        block.removeAll().put(UNKNOWN, 1);
        try {
            Weir.parse(copy.toString()).close();
            return "nothing";
        } catch (RulesException e) {
            return e.getMessage();
        }
    }
}
