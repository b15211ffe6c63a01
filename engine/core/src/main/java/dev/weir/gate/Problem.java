package dev.weir.gate;

import dev.weir.rule.Reply;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The body of a refusal. It repeats nothing from the request, and names no rule or threshold.
 *
 * @param retryAfter in seconds, or 0 if waiting won't help
 */
record Problem(Reply reply, String error, long retryAfter) {

    Reply.Body bodyFor(@Nullable String accept) {
        Reply.Body custom = reply.body();
        if (custom != null) {
            return new Reply.Body(
                    custom.contentType(), custom.text().replace("{retry_after}", Long.toString(retryAfter)));
        }
        return accept != null && accept.startsWith("text/html")
                ? new Reply.Body("text/html;charset=utf-8", html())
                : new Reply.Body("application/problem+json", json());
    }

    private String json() {
        return "{\"title\":\"" + title() + "\",\"status\":" + reply.status() + ",\"detail\":\""
                + escape(reply.message(), "\\u%04x") + "\",\"error\":\"" + error + '"'
                + (retryAfter > 0 ? ",\"retry_after\":" + retryAfter : "") + "}\n";
    }

    private String html() {
        return "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
                + "<meta name=\"viewport\" content=\"width=device-width\"><title>" + title() + "</title>\n"
                + "<body style=\"font:1.1em/1.5 system-ui,sans-serif;max-width:34em;margin:15vh auto;padding:0 1em\">\n"
                + "<h1>" + title() + "</h1>\n<p>" + escape(reply.message(), "&#%d;") + "</p>\n"
                + (retryAfter > 0 ? "<p>Please try again in " + waitInWords() + ".</p>\n" : "");
    }

    private String title() {
        return switch (reply.status()) {
            case 429 -> "Too Many Requests";
            case 303 -> "See Other";
            case 400 -> "Bad Request";
            case 403 -> "Forbidden";
            case 503 -> "Service Unavailable";
            default -> "Request Refused";
        };
    }

    private String waitInWords() {
        if (retryAfter < 120) {
            return retryAfter == 1 ? "a second" : retryAfter + " seconds";
        }
        if (retryAfter < 7200) {
            return (retryAfter + 59) / 60 + " minutes";
        }
        return retryAfter < 172_800 ? (retryAfter + 3599) / 3600 + " hours" : (retryAfter + 86_399) / 86_400 + " days";
    }

    /** Writes each character that is special in JSON or HTML as its number, in the given format. */
    private static String escape(String text, String format) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || "\"\\<>&".indexOf(c) >= 0) {
                escaped.append(String.format(Locale.ROOT, format, (int) c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
