package dev.weir.cli.explain;

import dev.weir.cli.text.Page;
import dev.weir.cli.text.Page.Style;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one request meets.
 *
 * @param path as the rules see it. The query is left out, since it may hold a secret.
 * @param passedOver the rules that nearly apply
 */
public record Explanation(
        String method,
        String host,
        String path,
        String client,
        String clientSource,
        List<Met> rules,
        List<PassedOver> passedOver,
        Answer answer) {

    /**
     * A rule that applies.
     *
     * @param key as in the logs, or null if the request is rejected before it has one
     * @param effects all that the rule does, in words, by the name of the setting
     */
    public record Met(
            String name,
            String mode,
            String route,
            String by,
            @Nullable String key,
            List<Effect> effects) {}

    public record Effect(String setting, String text) {}

    public record PassedOver(String name, String reason) {}

    /**
     * What the request gets if it is the first.
     *
     * @param status 0 if it is admitted
     */
    public record Answer(boolean admitted, int status, String reason, Map<String, String> headers) {}

    public void print(Page page) {
        page.line(Style.STRONG, method + " " + path, " on " + host);
        page.paragraph(0, Style.PLAIN, "from " + client + " (" + clientSource + ")");
        page.gap();
        for (Met rule : rules) {
            page.line(Style.STRONG, rule.name(), rule.mode().equals("shadow") ? "  (shadow: refuses nothing)" : "");
            page.item(2, "route", 13, rule.route());
            if (rule.key() != null) {
                page.item(2, "key", 13, rule.key() + "  (by " + rule.by() + ")");
            }
            rule.effects().forEach(effect -> page.item(2, effect.setting(), 13, effect.text()));
            page.gap();
        }
        if (rules.isEmpty()) {
            page.paragraph(
                    0,
                    Style.PLAIN,
                    "No rule applies. For the valve and the module, routes start with the context path.");
            page.gap();
        }
        if (!passedOver.isEmpty()) {
            page.line(Style.STRONG, "Not applied", "");
            passedOver.forEach(rule -> page.paragraph(2, Style.PLAIN, rule.name() + ": " + rule.reason()));
            page.gap();
        }
        String condition = rules.isEmpty() ? "." : ", while its keys are within their limits.";
        page.line(
                answer.admitted() ? Style.GOOD : Style.BAD,
                answer.admitted() ? "Admitted" : "Refused with " + answer.status(),
                answer.reason().isEmpty() ? condition : ": " + answer.reason());
        answer.headers().forEach((name, value) -> page.line(Style.FAINT, "  " + name + ":", " " + value));
    }
}
