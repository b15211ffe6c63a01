package dev.weir.config;

import dev.weir.match.Route;
import dev.weir.match.Scope;
import dev.weir.rule.Sign;
import dev.weir.rule.Success;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads {@code success} and {@code failure}, and refuses a pair that could take a wrong password for a right one. */
final class SuccessReader {
    private SuccessReader() {}

    static Optional<Success> read(Block rule, Scope scope) {
        Optional<Setting> setting = rule.get("success");
        if (setting.isEmpty()) {
            rule.forbid("failure", "this only narrows 'success', which is missing");
            if (rule.get("login").isPresent() && scope.match().stream().allMatch(Route::isFormLogin)) {
                return Optional.of(new Success.FormLogin());
            }
            rule.forbid(
                    "login",
                    "Weir must know what a successful login looks like; add 'success: {location: /home/**}',"
                            + " 'success: {attribute: NAME}', or 'success: 2xx' with 'failure: 401'");
            return Optional.empty();
        }
        if (!setting.get().isBlock()
                && !setting.get().isList()
                && setting.get().text().equalsIgnoreCase("form-login")) {
            rule.forbid("failure", "the container tells that by itself");
            if (!scope.match().stream().allMatch(Route::isFormLogin)) {
                throw setting.get().error("this only works for 'match: POST /j_security_check'");
            }
            return Optional.of(new Success.FormLogin());
        }
        Sign success = sign(setting.get());
        Optional<Sign> failure = rule.get("failure").map(SuccessReader::sign);
        if (failure.isEmpty() && success.isBare()) {
            throw setting.get()
                    .error("many applications answer a wrong password in the same way; add 'failure' with"
                            + " what yours answers, or name a 'location' or an 'attribute'");
        }
        if (failure.isPresent() && covers(failure.get(), success)) {
            throw rule.require("failure")
                    .error("this can't be told from 'success'; use a 'location' or an 'attribute'");
        }
        if (rule.get("login").isPresent()
                && success.isBare()
                && failure.filter(sign -> !sign.locations().isEmpty()).isPresent()) {
            throw setting.get()
                    .error("any other redirect would count as a login, and make a stranger familiar;"
                            + " name the 'location' that a login leads to, or an 'attribute'");
        }
        return Optional.of(new Success.Signs(success, failure.orElse(null)));
    }

    private static boolean covers(Sign failure, Sign success) {
        Set<Integer> statuses = success.statuses().isEmpty() ? statuses("3xx") : success.statuses();
        return failure.toString().equals(success.toString())
                || (failure.isBare()
                        && success.attribute() == null
                        && (failure.statuses().isEmpty() || failure.statuses().containsAll(statuses)));
    }

    private static Sign sign(Setting setting) {
        if (!setting.isBlock()) {
            return new Sign(statuses(setting), List.of(), null);
        }
        Block block = setting.block("status", "location", "attribute");
        if (setting.entries().isEmpty()) {
            throw setting.error("name a 'status', a 'location' or an 'attribute'");
        }
        Set<Integer> statuses = block.get("status").map(SuccessReader::statuses).orElse(Set.of());
        List<Sign.Place> places = block.get("location").stream()
                .flatMap(list -> list.nonEmptyList().stream())
                .map(item -> item.as(SuccessReader::place))
                .toList();
        if (!places.isEmpty() && !statuses.isEmpty() && statuses.stream().noneMatch(status -> status / 100 == 3)) {
            throw block.require("status").error("a 'location' is a redirect's, so its status is 3xx");
        }
        return new Sign(
                statuses,
                places,
                block.get("attribute").map(s -> s.as(SuccessReader::attribute)).orElse(null));
    }

    private static Set<Integer> statuses(Setting setting) {
        return setting.nonEmptyList().stream()
                .flatMap(item -> item.as(SuccessReader::statuses).stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Set<Integer> statuses(String text) {
        String pattern = text.toLowerCase(Locale.ROOT);
        if (!pattern.matches("[2-5](\\d\\d|xx)")) {
            throw new IllegalArgumentException("expected a status such as 302 or 2xx, not '" + text + "'");
        }
        return IntStream.range(200, 600)
                .filter(status -> Integer.toString(status).matches(pattern.replace('x', '.')))
                .boxed()
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Sign.Place place(String text) {
        if (!text.matches("/[^?]*(\\?[^=&]+(=[^&]*)?)?")) {
            throw new IllegalArgumentException("expected a path such as /home/**, with at most one parameter, as in"
                    + " /login?error; leave out the scheme and host");
        }
        String[] parts = text.split("\\?", 2);
        String[] pair = parts.length > 1 ? parts[1].split("=", 2) : new String[0];
        return new Sign.Place(
                Route.parse(parts[0]), pair.length > 0 ? pair[0] : null, pair.length > 1 ? pair[1] : null);
    }

    private static Sign.Attribute attribute(String text) {
        String[] pair = text.split("\\h*=\\h*", 2);
        return new Sign.Attribute(pair[0], pair.length > 1 ? pair[1] : null);
    }
}
