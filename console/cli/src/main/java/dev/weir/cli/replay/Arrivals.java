package dev.weir.cli.replay;

import static dev.weir.time.Micros.SECOND;

import dev.weir.cli.log.Column;
import dev.weir.cli.log.Entry;
import dev.weir.cli.log.Field;
import dev.weir.cli.log.Logs;
import dev.weir.cli.rules.Quotas;
import dev.weir.request.PlainRequest;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the logs' lines into requests, a batch at a time. */
final class Arrivals {
    private static final int BATCH = 2048;

    /** A batch ends with a second, unless that has more lines than this. */
    private static final int LARGEST_BATCH = 50_000;

    /** Whether the requests of each second are spaced evenly across it. */
    final boolean spreads;

    long rejected;
    long outside;

    private final Logs logs;
    private final Options options;
    private final List<Column> headers;
    private final List<Column> cookies;
    private final boolean locationLogged;
    private final boolean preflightLogged;
    private @Nullable Entry next;
    private long latest;

    Arrivals(Logs logs, Rules rules, Options options) {
        this.logs = logs;
        this.options = options;
        spreads = !logs.arePrecise() && rules.rules().stream().anyMatch(Arrivals::looksWithinSeconds);
        Stream<String> always = Stream.of(
                rules.proxies().header(), "Cookie", "Authorization", "Origin", "Access-Control-Request-Method");
        headers = logged(Field.HEADER, Stream.concat(always, names(rules, KeyPart.Type.HEADER)));
        cookies = logged(Field.COOKIE, names(rules, KeyPart.Type.COOKIE));
        locationLogged = logs.tell(Coverage.LOCATION);
        preflightLogged = logs.tell(new Column(Field.HEADER, "Access-Control-Request-Method"));
        next = logs.next();
    }

    /** Such a rule would refuse steady traffic that came all at once on the stroke of each second. */
    private static boolean looksWithinSeconds(Rule rule) {
        return rule.load().concurrency() != null
                || Quotas.tiers(rule.rates()).stream()
                        .flatMap(limits -> Quotas.of(limits).stream())
                        .anyMatch(
                                quota -> quota.burst() * (double) quota.window().micros() / quota.permits() < SECOND);
    }

    private static Stream<String> names(Rules rules, KeyPart.Type type) {
        return rules.rules().stream()
                .flatMap(Rule::storedKeys)
                .flatMap(KeySpec::parts)
                .filter(part -> part.type() == type)
                .map(KeyPart::name);
    }

    private List<Column> logged(Field field, Stream<String> names) {
        return names.map(name -> new Column(field, name))
                .distinct()
                .filter(logs::anyTells)
                .toList();
    }

    /** Empty only at the end. */
    List<Arrival> nextBatch() {
        List<Arrival> batch = new ArrayList<>(BATCH);
        List<Entry> together = new ArrayList<>();
        while (next != null && batch.size() < BATCH) {
            long time = next.start();
            together.clear();
            for (; next != null && next.start() == time && together.size() < LARGEST_BATCH; next = logs.next()) {
                together.add(next);
            }
            for (int i = 0; i < together.size(); i++) {
                latest = Math.max(latest, spreads && time % SECOND == 0 ? time + i * SECOND / together.size() : time);
                add(together.get(i), batch);
            }
        }
        return batch;
    }

    private void add(Entry entry, List<Arrival> batch) {
        PlainRequest request = entry.request(options.host());
        if (request == null) {
            rejected++;
        } else if (!request.enter(options.base())) {
            outside++;
        } else {
            describe(entry, request);
            batch.add(new Arrival(latest, entry, request, locationLogged));
        }
    }

    private void describe(Entry entry, PlainRequest request) {
        for (Column header : headers) {
            String value = entry.get(header);
            if (value != null) {
                request.withHeader(header.name(), value);
            }
        }
        for (Column cookie : cookies) {
            String value = entry.get(cookie);
            if (value != null) {
                request.withHeader("Cookie", cookie.name() + "=" + value);
            }
        }
        // Nearly every OPTIONS is a CORS preflight, which is not charged to its caller.
        if (!preflightLogged && request.method().equals("OPTIONS")) {
            request.withHeader("Origin", "null").withHeader("Access-Control-Request-Method", "GET");
        }
    }
}
