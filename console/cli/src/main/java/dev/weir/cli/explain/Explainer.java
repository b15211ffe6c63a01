package dev.weir.cli.explain;

import dev.weir.address.Address;
import dev.weir.address.Client;
import dev.weir.body.Bodies;
import dev.weir.body.BodyBuffer;
import dev.weir.body.Fields;
import dev.weir.body.Rejection;
import dev.weir.cli.explain.Explanation.Answer;
import dev.weir.cli.explain.Explanation.PassedOver;
import dev.weir.cli.rules.Trial;
import dev.weir.cli.text.Words;
import dev.weir.gate.Verdict;
import dev.weir.log.Incident;
import dev.weir.match.Match;
import dev.weir.match.Route;
import dev.weir.match.RouteIndex;
import dev.weir.match.Scope;
import dev.weir.request.Request;
import dev.weir.rule.Caller;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.time.SystemClock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Works out an {@link Explanation}. The answer is the real gate's. */
public record Explainer(Rules rules, Question question) {
    /** A store only takes what its keys need. */
    private static final long STORE_BYTES = 1L << 36;

    public Explanation explain() {
        Request request = question.request();
        Client client = rules.proxies().clientOf(request);
        boolean allowed = !client.hidden() && rules.allow().contains(client.address());
        List<Match<Rule>> matches = new RouteIndex<>(rules.rules(), Rule::scope).find(request);
        Caller caller = new Caller(request, client);
        caller.identify(question);
        caller.read(fields(request));
        return new Explanation(
                request.method(),
                request.host(),
                request.path(),
                client.address().toString(),
                source(client),
                allowed
                        ? List.of()
                        : matches.stream()
                                .map(match -> new Meeting(match, caller, rules.keyText()).describe())
                                .toList(),
                rules.rules().stream()
                        .flatMap(rule -> (matches.stream()
                                                .anyMatch(match -> match.rule().equals(rule))
                                        ? Optional.of("'allow' has the address").filter(reason -> allowed)
                                        : whyNot(rule, request))
                                .map(reason -> new PassedOver(rule.name(), reason)).stream())
                        .toList(),
                answer());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a plain request's body is there at once
    private Fields fields(Request request) {
        BodyBuffer body = new Bodies(rules.body()).open(request);
        try {
            request.readBody(body);
            return body.fields();
        } catch (Rejection tooLarge) {
            // The answer tells, if any rule reads the body.
            return Fields.ofQuery(request);
        }
    }

    private String source(Client client) {
        String header = rules.proxies().header();
        boolean trusted = Optional.ofNullable(Address.parse(question.request().remoteAddress()))
                .filter(rules.proxies().trusted()::contains)
                .isPresent();
        if (question.request().header(header) == null) {
            return trusted ? "a trusted proxy, with no " + header : "the connection's peer";
        }
        if (!trusted) {
            return "the connection's peer; it is not in 'trusted-proxies', so " + header + " is ignored";
        }
        return client.hidden() ? "a trusted proxy, whose " + header + " holds no address" : "by " + header;
    }

    private static Optional<String> whyNot(Rule rule, Request request) {
        List<Match<Rule>> exempting =
                new RouteIndex<>(List.of(rule), only -> new Scope(only.scope().except(), List.of())).find(request);
        List<String> near = rule.scope().match().stream()
                .filter(route -> route.coversPath(request.path()))
                .map(Route::toString)
                .toList();
        if (near.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                exempting.isEmpty()
                        ? "the path fits, but the rule is only for " + Words.list(near)
                        : "'except' has " + exempting.get(0).route());
    }

    private Answer answer() {
        List<Incident> incidents = new ArrayList<>();
        Trial trial = new Trial(rules, STORE_BYTES, incidents::add);
        trial.advanceTo(new SystemClock().getAsLong());
        CompletableFuture<Verdict> decided = trial.send(question.request(), question, question, 0);
        trial.finish();
        Verdict verdict = decided.join();
        Map<String, String> headers = new LinkedHashMap<>();
        verdict.headers().forEach(header -> headers.put(header.name(), header.value()));
        String reason = Words.list(incidents.stream()
                .map(incident -> incident.cause() + " by '" + incident.rule() + "'"
                        + (incident.shadow() ? ", which is in shadow mode" : ""))
                .toList());
        return verdict instanceof Verdict.Refusal refusal
                ? new Answer(false, refusal.status(), reason, headers)
                : new Answer(true, 0, reason, headers);
    }
}
