package dev.weir.jmh.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts other JVMs like this one. */
final class Jvm {
    private Jvm() {}

    static ProcessBuilder running(Class<?> main, List<String> options, String... arguments) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
