package dev.weir.cli.replay;

import dev.weir.cli.log.Column;
import dev.weir.cli.log.Field;
import dev.weir.cli.text.Words;
import dev.weir.key.Key;
import dev.weir.log.Incident;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the refusals and bans that the gate tells of, by rule and key. */
final class Refusals {
    /** Stands for the file's {@code deny}, since a rule may have that name too. */
    static final String DENY = "/deny";

    static final Comparator<Offender> WORST_FIRST = Comparator.comparingLong((Offender key) -> -key.refused)
            .thenComparingLong(key -> key.first)
            .thenComparingLong(key -> key.number);

    private static final Column AGENT = new Column(Field.HEADER, "User-Agent");
    private static final int LONGEST_AGENT = 200;

    private final Map<String, OfRule> byRule = new HashMap<>();
    private final int maxKeys;
    private int keys;
    private long numbered;

    long enforced;
    long shadow;

    /** Whether there were too many keys to follow, so that the least refused were forgotten. */
    boolean overflowed;

    static final class OfRule {
        final Map<Key, Offender> offenders = new HashMap<>();
        final Map<String, Long> causes = new TreeMap<>();
        long refused;
        long bans;
        long keys;
    }

    static final class Offender {
        final Key key;
        final long first;
        final long number;
        long last;
        long refused;
        long bans;

        @Nullable
        String agent;

        Offender(Key key, long first, long number) {
            this.key = key;
            this.first = first;
            this.number = number;
        }
    }

    Refusals(int maxKeys) {
        this.maxKeys = maxKeys;
    }

    OfRule of(String rule) {
        return byRule.computeIfAbsent(rule, name -> new OfRule());
    }

    /** Takes the request too, unless it has waited, and so is no longer at hand. */
    void add(Incident incident, long now, @Nullable Arrival arrival) {
        OfRule rule = of(incident.cause().equals("denied") ? DENY : incident.rule());
        if (incident.isBan()) {
            rule.bans++;
        } else {
            rule.refused++;
            rule.causes.merge(incident.cause(), 1L, Long::sum);
            enforced += incident.shadow() ? 0 : 1;
            shadow += incident.shadow() ? 1 : 0;
        }
        Key key = incident.key() != null ? incident.key() : new Key(Key.Kind.IP, String.valueOf(incident.address()));
        Offender offender = rule.offenders.get(key);
        if (offender == null) {
            if (++keys > maxKeys) {
                forgetLesserHalf();
            }
            offender = new Offender(key, now, numbered++);
            String agent = arrival == null ? null : arrival.entry().get(AGENT);
            offender.agent = agent == null ? null : Words.shortened(agent, LONGEST_AGENT);
            rule.offenders.put(key, offender);
            rule.keys++;
        }
        offender.last = now;
        offender.bans += incident.isBan() ? 1 : 0;
        offender.refused += incident.isBan() ? 0 : 1;
    }

    private void forgetLesserHalf() {
        overflowed = true;
        List<Offender> all = new ArrayList<>();
        byRule.values().forEach(rule -> all.addAll(rule.offenders.values()));
        all.sort(WORST_FIRST);
        Offender least = all.get(all.size() / 2);
        byRule.values().forEach(rule -> rule.offenders.values().removeIf(key -> WORST_FIRST.compare(key, least) >= 0));
        keys = all.size() / 2 + 1;
    }
}
