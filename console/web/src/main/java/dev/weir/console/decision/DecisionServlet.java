package dev.weir.console.decision;

import dev.weir.console.http.Fault;
import dev.weir.console.http.Json;
import dev.weir.report.WeirMXBean;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Serves {@code /decide}, with any method, since some proxies ask with their client's. */
public final class DecisionServlet extends HttpServlet {
    static final String TOKEN = "X-Weir-Token";

    private static final long serialVersionUID = 1;
    private static final String REFUSAL = "X-Weir-Refusal";
    private static final int MAX_BYTES = 65_536;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!(getServletContext().getAttribute(Decider.class.getName()) instanceof Decider decider)) {
            throw new Fault(404, "the decision endpoint is off; set WEIR_CONSOLE_TOKEN");
        }
        if (!decider.accepts(request.getHeader(TOKEN))) {
            throw new Fault(403, "the header " + TOKEN + " is missing or wrong");
        }
        request.setAttribute(WeirMXBean.OPERATOR, true);
        switch (Objects.requireNonNullElse(request.getPathInfo(), "/")) {
            case "/" ->
                Json.send(response, 200, decider.decide(Questions.ofApplication(Json.read(request, MAX_BYTES))));
            case "/traefik" -> decider.decide(Questions.ofTraefik(request)).sendTo(response);
            case "/nginx" -> answerNginx(decider.decide(Questions.ofNginx(request)), response);
            case "/nginx/refusal" -> refusal(request.getHeader(REFUSAL)).sendTo(response);
            default -> throw new Fault(404, "ask at /decide, /decide/nginx or /decide/traefik");
        }
    }

    /**
     * auth_request takes only 401 and 403 for a refusal, and drops their bodies. So the real one travels in a header,
     * and nginx's error page hands that back to be unpacked, by any console.
     */
    private static void answerNginx(Answer answer, HttpServletResponse response) throws IOException {
        if (answer.allowed()) {
            answer.sendTo(response);
        } else {
            response.setStatus(403);
            response.setHeader(REFUSAL, answer.pack());
        }
    }

    private static Answer refusal(@Nullable String packed) throws IOException {
        try {
            // The same error page gets nginx's own 403s.
            return packed == null ? Answer.plain(403, "Forbidden") : Answer.unpack(packed);
        } catch (IllegalArgumentException e) {
            throw new Fault(400, REFUSAL + " must be as /decide/nginx gave it");
        }
    }
}
