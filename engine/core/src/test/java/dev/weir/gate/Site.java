package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.FakeClock;
import dev.weir.Weir;
import dev.weir.request.Header;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** A rules file at work, on a fake clock. */
final class Site {
    final FakeClock clock = new FakeClock();
    final List<String> log = new CopyOnWriteArrayList<>();
    final Gate gate;

    Site(String rules) {
        gate = Weir.builder()
                .clock(clock)
                .log((level, line) -> log.add(line))
                .parse(rules)
                .gate();
    }

    Verdict send(Call call) {
        return gate.open(call).await(call);
    }

    /** Sends a request, and has the application end it like this if it gets there. */
    Verdict serve(Call call, Ending ending) {
        Visit visit = gate.open(call);
        Verdict verdict = visit.await(call);
        if (visit.needsCompletion()) {
            visit.complete(ending);
        }
        return verdict;
    }

    /** Starts a request that must pass, and leaves it at work. */
    Visit begin(Call call) {
        Visit visit = gate.open(call);
        assertThat(visit.await(call)).isInstanceOf(Verdict.Pass.class);
        return visit;
    }

    int status(Call call) {
        return status(send(call));
    }

    List<Integer> statuses(Call... calls) {
        return Arrays.stream(calls).map(this::status).toList();
    }

    long passes(int times, Call call) {
        return IntStream.range(0, times).filter(i -> status(call) == 200).count();
    }

    static int status(Verdict verdict) {
        return verdict instanceof Verdict.Refusal refusal ? refusal.status() : 200;
    }

    static String header(Verdict verdict, String name) {
        return verdict.headers().stream()
                .filter(header -> header.name().equals(name))
                .map(Header::value)
                .findFirst()
                .orElse(null);
    }
}
