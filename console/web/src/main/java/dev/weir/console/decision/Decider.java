package dev.weir.console.decision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.gate.Gate;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.request.PlainRequest;
import dev.weir.setting.RulesException;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides by the console's own rules, for those who have its token. */
public final class Decider {
    private static final int SHORTEST_TOKEN = 16;

    private final Gate gate;
    private final byte[] token;

    /** Throws {@link RulesException} for a weak token, and now or at a reload for rules that couldn't work here. */
    public Decider(Gate gate, String token) {
        if (token.length() < SHORTEST_TOKEN || !token.matches("\\p{Graph}+")) {
            throw new RulesException("the decision endpoint's token needs at least " + SHORTEST_TOKEN
                    + " ASCII characters and no spaces; make one with: openssl rand -hex 24");
        }
        gate.require(demands -> {
            refuse(demands.rulesThatNeedResponse(), "the response");
            refuse(demands.rulesThatReadBody(), "the body");
        });
        this.gate = gate;
        this.token = token.getBytes(UTF_8);
    }

    private static void refuse(List<String> rules, String need) {
        if (!rules.isEmpty()) {
            throw new RulesException("the rules " + rules + " need " + need + ", which the decision endpoint never"
                    + " sees; leave them out of the console's rules file");
        }
    }

    /** The time that it takes depends only on the length of what is offered. */
    boolean accepts(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(offered.getBytes(UTF_8), token);
    }

    /** Sits out any delay or tarpit, as far as {@code max-waiting} allows. */
    Answer decide(Question question) {
        PlainRequest request;
        try {
            request = question.request();
        } catch (IllegalArgumentException e) {
            // The client's fault and not the asker's, so it is a refusal like any other.
            return Answer.plain(400, "Bad request: " + e.getMessage());
        }
        Visit visit = gate.open(request);
        Verdict verdict = visit.await(question.identity());
        if (visit.isTarpitted()) {
            visit.tarpit();
        }
        return Answer.of(verdict);
    }
}
