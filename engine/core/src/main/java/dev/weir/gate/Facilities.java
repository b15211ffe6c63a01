package dev.weir.gate;

import dev.weir.body.Bodies;
import dev.weir.body.BodyLimits;
import dev.weir.match.RouteIndex;
import dev.weir.rule.Mode;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.time.BlockingPace;
import dev.weir.time.Pace;
import dev.weir.time.WaitingRoom;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all visits under one version of the rules share. */
final class Facilities {
    /** A body that only shadow rules want is read just if it is so small that no cap can refuse it. */
    static final int SHADOW_BODY_BYTES = 16 << 10;

    /** Requests that wait without a thread still hold a connection and some memory. */
    private static final int MAX_SCHEDULED = 10_000;

    final Rules rules;
    final Engine engine;
    final Answers answers;
    final ProxyWatch proxyWatch;
    final Bodies bodies;
    final Bodies shadowBodies = new Bodies(new BodyLimits(SHADOW_BODY_BYTES, 0, Duration.ofDays(1)));
    final Pace blocking;
    final WaitingRoom scheduled;
    final Map<String, Post> posts = new LinkedHashMap<>();
    final RouteIndex<Post> index;
    final List<Rule> challenging;
    final RouteIndex<Rule> caching;

    /** Whether any response may purge the cache or report a passed challenge. */
    final boolean followsAll;

    /** Keeps counting what is held under {@code before}, those of the rules until a reload. */
    Facilities(Rules rules, Engine engine, @Nullable Facilities before) {
        this.rules = rules;
        this.engine = engine;
        answers = new Answers(new QuotaHeaders(rules.headers()), rules.cors());
        proxyWatch = new ProxyWatch(rules.proxies(), engine.log());
        bodies = before == null ? new Bodies(rules.body()) : before.bodies.within(rules.body());
        scheduled = before == null ? new WaitingRoom(MAX_SCHEDULED) : before.scheduled;
        for (Rule rule : rules.rules()) {
            posts.put(rule.name(), Post.of(rule, engine, before == null ? null : before.posts.get(rule.name())));
        }
        index = new RouteIndex<>(
                List.copyOf(posts.values()), post -> post.rule().scope());
        blocking = new BlockingPace(engine.blocked());
        challenging = rules.rules().stream()
                .filter(rule -> rule.defence().challenge() != null)
                .toList();
        followsAll = engine.cache() != null || !challenging.isEmpty();
        caching = new RouteIndex<>(
                rules.rules().stream()
                        .filter(rule -> rule.load().caching() != null && rule.mode() == Mode.ENFORCE)
                        .toList(),
                Rule::scope);
    }
}
