package dev.weir.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cache.Lookup;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.request.Header;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.channels.Channels;

/** Writes verdicts to servlet responses. It is public for the Tomcat valve; applications don't need it. */
public final class Verdicts {
    private Verdicts() {}

    /** Returns whether the request is to go on. A refusal is written here, since sendError would run error pages. */
    static boolean carryOut(Verdict verdict, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        for (Header header : verdict.headers()) {
            response.setHeader(header.name(), header.value());
        }
        if (verdict instanceof Verdict.Cached cached) {
            send(cached.answer(), response);
            return false;
        }
        if (!(verdict instanceof Verdict.Refusal refusal)) {
            return true;
        }
        byte[] body = refusal.body().getBytes(UTF_8);
        response.setStatus(refusal.status());
        response.setContentType(refusal.contentType());
        // A length would commit the response, too soon for Jetty to say that an unread body ends the connection.
        if (request.getContentLengthLong() <= 0 && request.getHeader("Transfer-Encoding") == null) {
            response.setContentLength(body.length);
        }
        response.getOutputStream().write(body);
        return false;
    }

    /** As the other method, but it also hands a pass's attributes to the request, and holds a tarpitted refusal. */
    public static boolean carryOut(
            Visit visit, Verdict verdict, HttpServletRequest request, HttpServletResponse response, Orphans orphans)
            throws IOException {
        if (verdict instanceof Verdict.Pass pass && !pass.attributes().isEmpty()) {
            pass.attributes().forEach(request::setAttribute);
        } else if (visit.isTarpitted() && Tarpit.holds(visit, verdict, request, response, orphans)) {
            return false;
        }
        return carryOut(verdict, request, response);
    }

    static void send(Lookup.Answer answer, HttpServletResponse response) throws IOException {
        response.setStatus(answer.status());
        ResponseHeaders.apply(answer.headers(), response);
        if (answer.body().hasRemaining()) {
            Channels.newChannel(response.getOutputStream()).write(answer.body());
        }
    }
}
