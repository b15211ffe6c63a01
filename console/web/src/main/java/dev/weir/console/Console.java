package dev.weir.console;

import dev.weir.Weir;
import dev.weir.console.decision.Decider;
import dev.weir.console.site.History;
import dev.weir.console.site.Sites;
import dev.weir.log.Log;
import dev.weir.setting.RulesException;
import dev.weir.time.Loop;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts and stops what the servlets share. They find each part in the context attribute named after its class. */
public final class Console implements ServletContextListener {
    private final Deque<Runnable> undo = new ArrayDeque<>();

    @Override
    public void contextInitialized(ServletContextEvent event) {
        ServletContext context = event.getServletContext();
        Log log = (level, line) -> {
            // A context's log has no levels, and so would show all of a store library's chatter.
            if (level.compareTo(Level.INFO) >= 0) {
                context.log(level == Level.INFO ? line : level + ": " + line);
            }
        };
        try {
            loadOwnRules(context, log);
            watch(context, log);
        } catch (RulesException e) {
            contextDestroyed(event);
            throw new IllegalStateException("Weir's console can't start: " + e.getMessage());
        }
    }

    private void loadOwnRules(ServletContext context, Log log) {
        Optional<String> file = setting(context, "weir.console.rules");
        Optional<String> token = setting(context, "weir.console.token");
        if (file.isEmpty()) {
            if (token.isPresent()) {
                throw new RulesException("the decision endpoint has a token but no rules; set WEIR_CONSOLE_RULES");
            }
            return;
        }
        Weir weir = Weir.builder().log(log).load(Path.of(file.get()));
        undo.push(weir::close);
        token.ifPresent(secret -> context.setAttribute(Decider.class.getName(), new Decider(weir.gate(), secret)));
        log.write(
                Level.INFO,
                "Weir's console has the rules in " + file.get() + "; its decision endpoint is "
                        + (token.isPresent() ? "on" : "off"));
    }

    private void watch(ServletContext context, Log log) {
        Sites sites = new Sites(ManagementFactory.getPlatformMBeanServer(), context.getContextPath(), log);
        undo.push(sites::close);
        History history = new History();
        Loop sampler = new Loop("weir-console", () -> {
            history.add(System.currentTimeMillis(), sites.all());
            return Duration.ofSeconds(History.STEP_SECONDS);
        });
        undo.push(sampler::stop);
        sampler.start();
        context.setAttribute(Sites.class.getName(), sites);
        context.setAttribute(History.class.getName(), history);
    }

    /** A context parameter, a system property, or the environment variable with that name in capitals. */
    private static Optional<String> setting(ServletContext context, String name) {
        String variable = name.toUpperCase(Locale.ROOT).replace('.', '_');
        return Stream.of(context.getInitParameter(name), System.getProperty(name), System.getenv(variable))
                .filter(Objects::nonNull)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
    }
}
