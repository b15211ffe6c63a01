package dev.weir.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The Lua scripts beside this class. Each takes bytes and returns bytes. */
final class Script {
    static final String BOARD = read("board.lua");
    static final String DECIDE = read("decide.lua");
    static final String HEARTBEAT = read("heartbeat.lua");
    static final String INSPECT = read("inspect.lua");
    static final String INSPECT_CACHE = read("inspect-cache.lua");

    private Script() {}

    static String read(String name) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
