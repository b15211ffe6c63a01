package dev.weir.gate;

import dev.weir.address.Client;
import dev.weir.load.ConcurrencyCap;
import dev.weir.match.Match;
import dev.weir.order.Orders;
import dev.weir.order.Standing;
import dev.weir.request.Request;
import dev.weir.rule.Caller;
import dev.weir.rule.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The engine's entrance for HTTP requests. An adapter opens one {@link Visit} for each, however it is dispatched. The
 * gate outlasts reloads, and a visit keeps the rules that it began with.
 */
public final class Gate {
    private final List<Adapter> adapters = new ArrayList<>();
    private volatile Facilities facilities;

    public Gate(Rules rules, Engine engine) {
        facilities = new Facilities(rules, engine, null);
    }

    /** Finds the client and its rules. Nothing is charged until the visit is asked for a verdict. */
    public Visit open(Request request) {
        Facilities current = facilities;
        Orders orders = current.engine.orders();
        boolean spared = orders.spares(request);
        Observation observation = Observation.begin(current.engine.figures(), request, spared);
        if (observation != null) {
            current.proxyWatch.check(request);
        }
        Client client = current.rules.proxies().clientOf(request);
        // An allowed proxy's address must not cover a client whom it failed to name.
        boolean allowed = !client.hidden() && current.rules.allow().contains(client.address());
        List<Match<Post>> matches = allowed ? List.of() : current.index.find(request);
        Standing standing = allowed || spared ? null : orders.standing();
        return new Visit(current, new Caller(request, client), matches, standing, spared, observation);
    }

    /** Those of the rules now in force. A reload that has passed its checks is waited for. */
    public synchronized Demands demands() {
        return new Demands(facilities.rules.rules());
    }

    /**
     * Runs {@code check} now, and again before each reload. An adapter that can't do what the rules ask throws a
     * {@link dev.weir.setting.RulesException} from it, which keeps those rules out.
     */
    public void require(Consumer<Demands> check) {
        attach(new Adapter() {
            @Override
            public void check(Demands demands) {
                check.accept(demands);
            }

            @Override
            public void inForce(Demands demands) {}
        });
    }

    /** What has a say in which rules come into force, and hears of those that do. */
    public interface Adapter {
        /** As for {@link #require}. Another check may still refuse the rules, so this must change nothing. */
        void check(Demands demands);

        /** Must not throw. */
        void inForce(Demands demands);
    }

    /** Calls both of the adapter's methods now, and again at each reload until it is detached. */
    public synchronized void attach(Adapter adapter) {
        adapter.check(demands());
        adapters.add(adapter);
        adapter.inForce(demands());
    }

    public synchronized void detach(Adapter adapter) {
        adapters.remove(adapter);
    }

    /** Puts other rules in force, unless a check throws, or {@code engine} does, which is only asked after them. */
    public synchronized void change(Rules rules, Supplier<Engine> engine) {
        Demands next = new Demands(rules.rules());
        adapters.forEach(adapter -> adapter.check(next));
        facilities = new Facilities(rules, engine.get(), facilities);
        adapters.forEach(adapter -> adapter.inForce(next));
    }

    public Optional<ConcurrencyCap> capOf(String rule) {
        return Optional.ofNullable(facilities.posts.get(rule)).map(Post::cap);
    }
}
