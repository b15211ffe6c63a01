package dev.weir.cli.check;

import dev.weir.match.Route;
import dev.weir.request.Request;
import dev.weir.rule.Rule;
import dev.weir.setting.Setting;
import java.util.List;

/** Routes that match less, or more, than their author is likely to think. */
record RouteDoubts(Written written, Overlaps overlaps, List<Finding> found) {

    void find() {
        written.items("match").forEach(this::match);
        written.items("except").forEach(this::except);
        if (written.rule().load().closedSeconds() > 0) {
            found.add(Finding.note(
                    "closed",
                    written.at("closed"),
                    "these routes answer 503 to everyone",
                    "Remove this to open them."));
        }
    }

    private void match(Setting item) {
        Rule rule = written.rule();
        Route route = Route.parse(item.text());
        List<Request> samples = Overlaps.samples(route);
        boolean dead = samples.stream().noneMatch(request -> overlaps.applies(rule, request));
        if (dead && samples.stream().anyMatch(request -> route.coversPath(request.path()))) {
            found.add(Finding.warning(
                    "swallowed-route",
                    item,
                    "'except' takes back all of " + route,
                    "Narrow 'except', or remove this route."));
        }
        if (written.has("login")
                && !route.isFormLogin()
                && samples.stream().anyMatch(request -> request.method().equals("GET"))
                && rule.rates().by().hasField()) {
            found.add(Finding.warning(
                    "login-page-counted",
                    item,
                    "each view of the login page counts as a failed login",
                    "Match only the method that sends the password, as in POST /login."));
        }
        shallow(item);
    }

    private void except(Setting item) {
        Route route = Route.parse(item.text());
        List<Request> samples = Overlaps.samples(route);
        List<Route> routes = written.rule().scope().match();
        // A wildcard could also be filled so that a route matches.
        boolean literal = !route.toString().matches(".*/.*[*{].*");
        if (literal
                && !samples.isEmpty()
                && routes.stream()
                        .noneMatch(match -> match.coversPath(samples.get(0).path()))) {
            found.add(Finding.warning(
                    "idle-except",
                    item,
                    route + " is on none of the rule's routes, so this exempts nothing",
                    "Write the whole path, from the same root as in 'match'."));
        }
        shallow(item);
    }

    /** In web.xml a final star, and in nginx a final slash, stands for a whole tree. */
    private void shallow(Setting item) {
        String text = item.text();
        boolean star = text.endsWith("/*") && !text.contains("**");
        if (star || text.matches(".*/[^/*]+/")) {
            String tree = text.substring(0, text.lastIndexOf('/')) + "/**";
            String message = text + (star ? " matches exactly one more segment" : " matches nothing below that path");
            String fix = "For everything below it, write " + tree + ". If that isn't meant, "
                    + (star ? "write {id} for the star." : "leave out the last slash.");
            found.add(Finding.note("shallow-route", item, message, fix));
        }
    }
}
