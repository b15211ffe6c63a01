package dev.weir.jmh.compare;

import dev.weir.jmh.contender.OwnStores;
import dev.weir.jmh.report.Targets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import joptsimple.OptionException;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import joptsimple.OptionSpec;

/**
 * The command line.
 *
 * @param stores the variables of {@link OwnStores}
 */
record Options(Form form, List<String> only, Path out, boolean list, Map<String, String> stores) {
    static final String USAGE = """
            Usage: jmh/compare quick|full|smoke [OPTION]...

              quick                      every target and every kind of measurement, in about 10 minutes
              full                       more forks, threads and peers, in hours
              smoke                      only shows that the trials work; its figures mean nothing

              --only NAME,...            sections: %s
                                         target rows: %s
              --list                     print the trials as JMH command lines, and run nothing
              --out FOLDER               where the report goes; the default is jmh-report
              --redis URL                your own Redis, as redis://host:port
              --hazelcast HOST:PORT,...  your own Hazelcast members
              --hazelcast-cluster NAME   their cluster; the default is dev

            The exit status is 1 if Weir overshoots, the control doesn't, or a trial fails, and 2 for a wrong command.
            """.formatted(String.join(", ", Plan.SECTIONS), String.join(", ", Targets.ROWS));

    /** Throws {@link IllegalArgumentException} with what is wrong. */
    static Options parse(Map<String, String> environment, String... arguments) {
        OptionParser parser = new OptionParser(false);
        OptionSpec<String> only = parser.accepts("only").withRequiredArg().withValuesSeparatedBy(',');
        OptionSpec<String> out = parser.accepts("out").withRequiredArg().defaultsTo("jmh-report");
        OptionSpec<Void> list = parser.accepts("list");
        Map<String, OptionSpec<String>> variables = Map.of(
                OwnStores.REDIS, parser.accepts("redis").withRequiredArg(),
                OwnStores.HAZELCAST, parser.accepts("hazelcast").withRequiredArg(),
                OwnStores.HAZELCAST_CLUSTER, parser.accepts("hazelcast-cluster").withRequiredArg());
        try {
            OptionSet given = parser.parse(arguments);
            Map<String, String> stores = new HashMap<>();
            variables.forEach((name, option) -> stores.compute(
                    name, (same, none) -> given.has(option) ? given.valueOf(option) : environment.get(name)));
            Options options = new Options(
                    form(given.nonOptionArguments()),
                    given.valuesOf(only),
                    Path.of(given.valueOf(out)),
                    given.has(list),
                    stores);
            options.check();
            return options;
        } catch (OptionException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static Form form(List<?> words) {
        return Arrays.stream(Form.values())
                .filter(form -> words.equals(List.of(form.toString())))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("give one of quick, full and smoke"));
    }

    private void check() {
        for (String name : only) {
            if (!Plan.SECTIONS.contains(name) && !Targets.ROWS.contains(name)) {
                throw new IllegalArgumentException("no section or target row is named '" + name + "'");
            }
        }
        if (!stores.getOrDefault(OwnStores.REDIS, "redis://own").matches("rediss?://[^/\\s]+(/\\d*)?")) {
            throw new IllegalArgumentException("--redis takes a URL such as redis://127.0.0.1:6379");
        }
    }

    boolean picks(String name) {
        return only.isEmpty() || only.contains(name);
    }
}
