package dev.weir.jmh.compare;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.catalina.util.ServerInfo;

/** Describes what a comparison runs on. */
final class Machine {
    private Machine() {}

    static Map<String, String> describe() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Date", LocalDate.now(ZoneOffset.UTC).toString());
        facts.put("Processor", system.getAvailableProcessors() + " cores, " + model() + system.getArch());
        facts.put("Memory", Math.round(system.getTotalMemorySize() / 0x1p30) + " GB");
        facts.put("System", system.getName() + " " + system.getVersion());
        facts.put("Load average at the start", String.format(Locale.ROOT, "%.1f", system.getSystemLoadAverage()));
        facts.put("JVM", System.getProperty("java.vm.name") + " " + Runtime.version() + ", G1");
        facts.put("Libraries", libraries());
        return facts;
    }

    /** What a program prints, or nothing if it isn't on the PATH. */
    static Optional<String> output(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            return Optional.of(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static String model() {
        Matcher model =
                Pattern.compile("Model name:\\s+(.+)").matcher(output("lscpu").orElse(""));
        return model.find() ? model.group(1) + ", " : "";
    }

    /** From what Maven put in each jar. */
    private static String libraries() throws IOException {
        List<String> found = new ArrayList<>();
        for (String library : List.of(
                "dev.weir/weir-core",
                "com.bucket4j/bucket4j_jdk17-core",
                "com.github.ben-manes.caffeine/caffeine",
                "com.google.guava/guava",
                "io.lettuce/lettuce-core",
                "org.redisson/redisson",
                "com.hazelcast/hazelcast",
                "org.eclipse.jetty/jetty-server",
                "org.openjdk.jmh/jmh-core")) {
            try (InputStream in = Machine.class.getResourceAsStream("/META-INF/maven/" + library + "/pom.properties")) {
                if (in != null) {
                    Properties pom = new Properties();
                    pom.load(in);
                    found.add(pom.getProperty("artifactId") + " " + pom.getProperty("version"));
                }
            }
        }
        return String.join(", ", found) + ", " + ServerInfo.getServerInfo().replace('/', ' ');
    }
}
