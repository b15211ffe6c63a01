package dev.weir.node;

import dev.weir.FakeClock;
import dev.weir.Weir;
import dev.weir.gate.Call;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.report.Report;
import dev.weir.report.WeirMXBean;
import dev.weir.request.Completion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.management.JMX;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** A Weir from a rules file, on a fake clock, with its MBean as an operator reaches it. */
public final class Running implements AutoCloseable {
    public final FakeClock clock = new FakeClock();
    public final List<String> log = new CopyOnWriteArrayList<>();
    public final Weir weir;
    public final WeirMXBean desk;
    final Path file;

    public Running(Path file, String rules) {
        this(file, rules, builder -> builder);
    }

    public Running(Path file, String rules, UnaryOperator<Weir.Builder> setUp) {
        this.file = file;
        write(rules);
        Set<ObjectName> before = beans();
        weir = setUp.apply(Weir.builder().clock(clock).log((level, line) -> log.add(line)))
                .load(file);
        Set<ObjectName> added = beans();
        added.removeAll(before);
        desk = JMX.newMXBeanProxy(
                ManagementFactory.getPlatformMBeanServer(), added.iterator().next(), WeirMXBean.class);
    }

    static Set<ObjectName> beans() {
        try {
            return new HashSet<>(
                    ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName(WeirMXBean.NAMES), null));
        } catch (MalformedObjectNameException e) {
            throw new AssertionError(e);
        }
    }

    void write(String rules) {
        try {
            Files.writeString(file, rules);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void reload(String rules) {
        write(rules);
        weir.reload();
    }

    public Verdict serve(Call call, Duration work, int status) {
        Visit visit = weir.gate().open(call);
        Verdict verdict = visit.await(call);
        clock.advance(work);
        if (visit.needsCompletion()) {
            visit.complete(new Answered(status));
        }
        return verdict;
    }

    public int status(Call call) {
        return serve(call, Duration.ZERO, 200) instanceof Verdict.Refusal refusal ? refusal.status() : 200;
    }

    public long passes(int times, Call call) {
        return IntStream.range(0, times).filter(i -> status(call) == 200).count();
    }

    Report.Rule rule(String name) {
        return desk.getReport().rules().stream()
                .filter(rule -> rule.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    @Override
    public void close() {
        weir.close();
    }

    record Answered(int status, String leftSet) implements Completion {
        Answered(int status) {
            this(status, "");
        }

        @Override
        public List<String> headers(String name) {
            return List.of();
        }

        @Override
        public Object attribute(String name) {
            return name.equals(leftSet) ? name : null;
        }

        @Override
        public boolean failed() {
            return false;
        }

        @Override
        public boolean formLoginSucceeded() {
            return false;
        }
    }
}
