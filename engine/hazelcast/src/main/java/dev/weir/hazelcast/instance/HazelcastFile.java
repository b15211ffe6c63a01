package dev.weir.hazelcast.instance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.client.config.XmlClientConfigBuilder;
import com.hazelcast.client.config.YamlClientConfigBuilder;
import com.hazelcast.config.Config;
import com.hazelcast.config.XmlConfigBuilder;
import com.hazelcast.config.YamlConfigBuilder;
import com.hazelcast.core.HazelcastException;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The user's own Hazelcast configuration, in XML or YAML. */
record HazelcastFile(Setting setting, String text) {

    static Optional<HazelcastFile> of(Block settings) {
        return settings.get("file").map(setting -> {
            for (String name : List.of("members", "cluster")) {
                settings.forbid(name, "this belongs in the Hazelcast file, since there is one");
            }
            Path path = setting.as(Path::of).toAbsolutePath();
            try {
                return new HazelcastFile(setting, new String(Files.readAllBytes(path), UTF_8).replace("\uFEFF", ""));
            } catch (IOException e) {
                throw setting.error("can't read " + path + ": " + e.getClass().getSimpleName());
            }
        });
    }

    ClientConfig client() {
        // The YAML parser would read a member's file as an empty one.
        if (mentions("hazelcast:") && !mentions("hazelcast-client")) {
            throw setting.error("this is a member's file, which needs 'embedded: true'");
        }
        return parse(
                "client",
                in -> isXml() ? new XmlClientConfigBuilder(in).build() : new YamlClientConfigBuilder(in).build());
    }

    Config member() {
        if (mentions("hazelcast-client:")) {
            throw setting.error("this is a client's file, which can't go with 'embedded'");
        }
        return parse("member", in -> isXml() ? new XmlConfigBuilder(in).build() : new YamlConfigBuilder(in).build());
    }

    /** Hazelcast has it on in a file that says nothing, so the parsed result can't tell what the user wants. */
    boolean setsAutoDetection() {
        return mentions(isXml() ? "<auto-detection" : "auto-detection:");
    }

    private boolean mentions(String words) {
        return text.replaceAll(isXml() ? "(?s)<!--.*?-->" : "#.*", "").contains(words);
    }

    private boolean isXml() {
        return text.stripLeading().startsWith("<");
    }

    private <T> T parse(String role, Function<InputStream, T> parser) {
        try {
            return parser.apply(new ByteArrayInputStream(text.getBytes(UTF_8)));
        } catch (HazelcastException | IllegalArgumentException e) {
            throw setting.error("not a valid file for a Hazelcast " + role + ": " + e.getMessage());
        }
    }
}
