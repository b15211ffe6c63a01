package dev.weir.consumers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.weir.Weir;
import dev.weir.setting.RulesException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds the editors' JSON Schema to the loader. */
class SchemaTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern BLOCK = Pattern.compile("(?s)```yaml\n(.*?)```");
    private static final JsonNode SOURCE = JsonMapper.shared().readTree(ROOT.resolve("docs/weir.schema.json"));
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SOURCE);

    @Test
    void describesExactlyTheLoadersSettings() throws IOException {
        Set<String> described = new TreeSet<>();
        collect(SOURCE, "", described);
        try (ServerSocket held = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(described).containsExactlyInAnyOrderElementsOf(LoaderNames.all(held.getLocalPort()));
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void acceptsEveryExample(String text) {
        assertThat(SCHEMA.validate(tree(text))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{limit: [5 per Minute, '2,000/day', 5r/s, 100 / 10s], by: USER + route | header:X-Key}",
                "{limit: 5/s, algorithm: Token_Bucket, burst: 1_000, mode: SHADOW, ipv6-prefix: /48}",
                "{limit: '${RATE:-5/s}', cost: '${COST:-2}', mode: '${MODE:-shadow}', ban: no}",
                "{tiers: {limit: unlimited}, concurrency: adaptive, closed: 1.5 h, budget: 10s per min}",
                "{limit: 5/s, success: [200, 3XX], failure: {status: 401}, params: {a: {min: -0.5, max: '1,000'}}}"
            })
    void acceptsTheSpellingsThatTheLoaderDoes(String rule) {
        String text = "{trusted-proxies: none, rules: {a: " + rule + "}}";
        Weir.parse(text).close();
        assertThat(SCHEMA.validate(tree(text))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rule: {a: {limit: 5/s}}",
                "rules: [{limit: 5/s}]",
                "rules: {a: 5/s}",
                "rules: {a b: {limit: 5/s}}",
                "rules: {a: {}}",
                "rules: {a: {limt: 5/s}}",
                "rules: {a: {limit: 5}}",
                "rules: {a: {limit: []}}",
                "rules: {a: {limit: '3/s, 60/min'}}",
                "rules: {a: {limit: 5/s, by: address}}",
                "rules: {a: {limit: 5/s, by: 'header:'}}",
                "rules: {a: {limit: 5/s, algorithm: bucket}}",
                "rules: {a: {limit: 5/s, mode: off}}",
                "rules: {a: {limit: 5/s, cost: 0}}",
                "rules: {a: {limit: 5/s, ipv6-prefix: 8}}",
                "rules: {a: {limit: 5/s, response: {status: 200}}}",
                "rules: {a: {limit: 5/s, success: ok}}",
                "rules: {a: {tiers: [{when: user}]}}",
                "rules: {a: {concurrency: 10001}}",
                "rules: {a: {concurrency: {max: 3, wait: 2}}}",
                "rules: {a: {cache: {ttl: 60s}}}",
                "rules: {a: {params: {q: {maximum: 5}}}}",
                "{trusted-proxies: none, rules: {a: {login: {}, success: {location: /a}}}}",
                "limiters: {a: {limit: 5/s, match: /a}}",
                "{limiters: {a: {limit: 5/s}}, store: disk}",
                "{limiters: {a: {limit: 5/s}}, body: {max-size: 1TB}}",
                "{limiters: {a: {limit: 5/s}}, cors: {origins: '*', credentials: maybe}}"
            })
    void refusesWhatTheLoaderDoes(String text) {
        assertThatExceptionOfType(RulesException.class).isThrownBy(() -> Weir.parse(text));
        assertThat(SCHEMA.validate(tree(text))).isNotEmpty();
    }

    /** The project's rules files, and the blocks in its pages that have a setting of the file's top level. */
    static List<Named<String>> examples() throws IOException {
        List<Named<String>> examples = new ArrayList<>();
        Pattern setting = Pattern.compile(
                "(?m)^(" + String.join("|", SOURCE.get("properties").propertyNames()) + "):");
        for (Path file : files()) {
            String name = ROOT.relativize(file).toString().replace('\\', '/');
            if (name.endsWith(".md")) {
                BLOCK.matcher(Files.readString(file))
                        .results()
                        .map(block -> block.group(1).stripIndent())
                        .filter(text -> setting.matcher(text).find())
                        .forEach(text -> examples.add(Named.of(name, text)));
            } else if (name.matches("examples/rules/.*\\.yaml|.*/src/(main|zip)/.*weir[^/]*\\.yaml")) {
                examples.add(Named.of(name, Files.readString(file)));
            }
        }
        return examples;
    }

    private static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.filter(file -> !file.toString().contains("target"))
                    .sorted()
                    .toList();
        }
    }

    static JsonNode tree(String yaml) {
        Load load = new Load(LoadSettings.builder().setSchema(new CoreSchema()).build());
        return JsonMapper.shared().valueToTree(load.loadFromString(yaml));
    }

    private static void collect(JsonNode schema, String prefix, Set<String> paths) {
        if (schema.has("$ref")) {
            collect(SOURCE.at(schema.get("$ref").asString().substring(1)), prefix, paths);
        }
        Stream.of("anyOf", "allOf").forEach(list -> schema.path(list).forEach(form -> collect(form, prefix, paths)));
        if (schema.path("additionalProperties").isObject()) {
            paths.add(prefix + LoaderNames.ANY);
            collect(schema.get("additionalProperties"), prefix + LoaderNames.ANY + ".", paths);
        }
        schema.path("properties").forEachEntry((name, setting) -> {
            assertThat(setting.has("description"))
                    .as("%s%s is described", prefix, name)
                    .isTrue();
            assertThat(schema.path("additionalProperties").asBoolean(true))
                    .as("%s* is open", prefix)
                    .isFalse();
            paths.add(prefix + name);
            collect(setting, prefix + name + ".", paths);
        });
    }
}
