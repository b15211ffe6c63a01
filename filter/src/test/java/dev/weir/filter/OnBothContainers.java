package dev.weir.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a class's tests on Tomcat and on Jetty, each started once. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"Tomcat", "Jetty"})
abstract class OnBothContainers {
    @TempDir
    static Path folder;

    static Embedded site;

    @Parameter
    String container;

    static void start(String container, String rules) throws Exception {
        site = new Embedded(container, rules, folder);
    }

    @AfterParameterizedClassInvocation
    static void stop() throws Exception {
        site.stop();
    }

    static void eventually(String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofSeconds(30));
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting until " + what).isBefore(deadline);
            Thread.sleep(20);
        }
    }
}
