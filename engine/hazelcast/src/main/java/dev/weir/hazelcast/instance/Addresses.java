package dev.weir.hazelcast.instance;

import com.hazelcast.config.NetworkConfig;
import dev.weir.setting.Block;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the addresses of members. */
final class Addresses {
    private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127(\\.[\\d*-]+){3}|\\[?::1]?)(:\\d+)?");

    private Addresses() {}

    static List<String> members(Block settings) {
        return settings.require("members").nonEmptyList().stream()
                .map(member -> member.as(Addresses::withPort))
                .toList();
    }

    static boolean isLoopback(String address) {
        return LOOPBACK.matcher(address).matches();
    }

    /** Without a port, Hazelcast would try several. */
    private static String withPort(String text) {
        Matcher address = HOST_AND_PORT.matcher(text);
        if (!address.matches()) {
            throw new IllegalArgumentException("expected host:port, such as 10.0.0.5:5701 or \"[fd00::5]:5701\"");
        }
        int port = address.group(2) == null ? NetworkConfig.DEFAULT_PORT : Integer.parseInt(address.group(2));
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("a port is from 1 to 65535, not " + port);
        }
        return address.group(1) + ':' + port;
    }
}
