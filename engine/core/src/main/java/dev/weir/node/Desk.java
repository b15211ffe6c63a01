package dev.weir.node;

import dev.weir.address.Network;
import dev.weir.cache.ResponseCache;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.match.Route;
import dev.weir.order.Orders;
import dev.weir.order.Subject;
import dev.weir.report.Order;
import dev.weir.report.Report;
import dev.weir.report.Usage;
import dev.weir.report.WeirMXBean;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Mode;
import dev.weir.rule.Rules;
import dev.weir.time.Micros;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers operators, carries out what they ask, and logs who asked. */
final class Desk implements WeirMXBean {
    private static final Duration LONGEST_ORDER = Duration.ofDays(365);
    private static final Duration PURGE_PATIENCE = Duration.ofSeconds(2);
    private static final int USUAL_PREFIX = 64;
    private static final int LONGEST_TEXT = 4096;

    private final Node node;
    private final Reporter reporter;
    private final Optional<Fleet> fleet;
    private final Orders orders;

    Desk(Node node, Reporter reporter, Optional<Fleet> fleet) {
        this.node = node;
        this.reporter = reporter;
        this.fleet = fleet;
        orders = node.engine().orders();
    }

    @Override
    public Report getReport() {
        return reporter.report();
    }

    @Override
    public List<Order> getOrders() {
        return orders.list();
    }

    @Override
    public List<Report> nodes() {
        return Stream.concat(Stream.of(getReport()), fleet.stream().flatMap(all -> all.others().stream()))
                .toList();
    }

    @Override
    public List<Usage> lookUp(String key, String with) {
        return enquire("", key, with).read();
    }

    @Override
    public List<Usage> reset(String who, String rule, String key, String with) {
        String operator = given("a name", who);
        Enquiry enquiry = enquire(rule, key, with);
        List<Usage> before = enquiry.read();
        enquiry.forget();
        logForgotten(operator, "reset", rule, before);
        return before;
    }

    private Enquiry enquire(String rule, String key, String with) {
        return new Enquiry(node, optional(rule), given("a key", key), optional(with), this::nodes);
    }

    private void logForgotten(String operator, String action, String rule, List<Usage> before) {
        // Not what was typed, which may be a secret.
        String keys = before.stream().map(Usage::key).distinct().collect(Collectors.joining(" "));
        log(operator, action, (rule.isBlank() ? "" : " rule=" + rule.strip()) + " key=\"" + keys + '"');
    }

    @Override
    public boolean ban(String who, String subject, long seconds) {
        Subject banned = banned(subject);
        Rules rules = node.edition().rules();
        if (banned instanceof Subject.Clients clients
                && rules.allow().contains(clients.network().first())
                && rules.allow().contains(clients.network().last())) {
            throw new IllegalArgumentException(banned.text() + " is under 'allow', and so is never refused");
        }
        if (banned instanceof Subject.Keyed && !isEnforced(banned.text(), rules)) {
            throw new IllegalArgumentException("no enforcing rule counts by that key, or everyone shares it;"
                    + " ban an address, or close the route");
        }
        return give(who, banned, seconds);
    }

    private static boolean isEnforced(String key, Rules rules) {
        List<String> labels = Stream.of(key.split("\\+", -1))
                .map(part -> part.split("=", 2)[0])
                .toList();
        return !List.of("route", "global").containsAll(labels)
                && rules.rules().stream()
                        .filter(rule -> rule.mode() == Mode.ENFORCE)
                        .map(rule -> rule.rates().by())
                        .map(KeySpec::alternatives)
                        .flatMap(List::stream)
                        .map(parts -> parts.stream()
                                .map(part -> KeyText.escape(part.kind().label()))
                                .toList())
                        .anyMatch(parts -> parts.equals(labels) || (labels.size() == 1 && parts.containsAll(labels)));
    }

    private Subject banned(String subject) {
        String text = given("an address or a key", subject);
        Rules rules = node.edition().rules();
        Key key = new Spellings(rules).written(text).orElse(new Key(Key.Kind.IP, text));
        if (key.next() != null || !key.kind().equals(Key.Kind.IP)) {
            return new Subject.Keyed(rules.keyText().of(key));
        }
        if (!key.value().matches("[\\p{XDigit}.:/]+")) {
            throw new IllegalArgumentException("expected an address, a network such as 192.0.2.0/24, or a key that a"
                    + " rule counts by, with its kind, such as user=alice");
        }
        Network network = Network.parse(key.value());
        // An IPv6 client has a whole network to move in.
        return new Subject.Clients(
                key.value().contains("/")
                        ? network
                        : Network.parse(network.first().client(USUAL_PREFIX)));
    }

    @Override
    public boolean lift(String who, String rule, String subject) {
        if (optional(rule).isEmpty()) {
            // As listed, it needs no rule that still counts by its kind.
            Subject listed = new Subject.Keyed(given("an address or a key", subject));
            return withdraw(who, "lift", orders.has(listed) ? listed : banned(subject));
        }
        String operator = given("a name", who);
        Enquiry enquiry = enquire(rule, subject, "");
        List<Usage> before = enquiry.read();
        if (before.stream().noneMatch(usage -> usage.limit().equals("ban"))) {
            throw new IllegalArgumentException("the rule has no ban on that key; give the key as the ban is listed");
        }
        enquiry.forget();
        logForgotten(operator, "lift", rule, before);
        return true;
    }

    @Override
    public boolean close(String who, String route, long seconds) {
        return give(who, closed(route), seconds);
    }

    @Override
    public boolean reopen(String who, String route) {
        return withdraw(who, "reopen", closed(route));
    }

    private static Subject closed(String route) {
        return new Subject.Closed(Route.parse(given("a route", route)));
    }

    private boolean give(String who, Subject subject, long seconds) {
        if (seconds < 1 || seconds > LONGEST_ORDER.toSeconds()) {
            throw new IllegalArgumentException("an order lasts from a second to a year");
        }
        String operator = given("a name", who);
        orders.give(subject, operator, seconds * Micros.SECOND);
        log(operator, subject.kind(), about(subject) + " seconds=" + seconds);
        return share();
    }

    private boolean withdraw(String who, String action, Subject subject) {
        String operator = given("a name", who);
        share();
        if (!orders.has(subject)) {
            String networks = String.join(" and ", orders.covering(subject));
            String hint = networks.isEmpty() ? "" : "; it is banned as part of " + networks + ", so lift that instead";
            throw new IllegalArgumentException("there is no order to " + subject.name() + hint);
        }
        orders.withdraw(subject);
        log(operator, action, about(subject));
        return share();
    }

    private boolean share() {
        return fleet.map(Fleet::exchangeOrders).orElse(true);
    }

    @Override
    public boolean purge(String who, String kind, String value) {
        String operator = given("a name", who);
        // Other nodes may cache although this one's rules don't.
        ResponseCache cache = node.openCache();
        switch (kind) {
            case "url" -> cache.purgeUrl(given("a URL", value));
            case "tag" -> cache.purgeTag(given("a tag", value));
            case "all" -> cache.purgeAll();
            default -> throw new IllegalArgumentException("a purge is by url, by tag, or of all");
        }
        // A query may hold a secret.
        String purged = kind.equals("all") ? "*" : value.strip().replaceFirst("(?s)\\?.*", "");
        log(operator, "purge", " " + kind + "=" + KeyText.escape(purged));
        return cache.awaitPurges(PURGE_PATIENCE);
    }

    @Override
    public void spare(String console, String contextPath) {
        orders.spare(console, contextPath);
    }

    private static String about(Subject subject) {
        return " subject=\"" + subject.text().replaceAll("[\"\\p{C}\\p{Zl}\\p{Zp}]", "?") + '"';
    }

    private void log(String who, String action, String details) {
        node.setup.log().write(Level.WARNING, "weir action=" + action + " by=" + KeyText.escape(who) + details);
    }

    private static String given(String what, String text) {
        String given = optional(text);
        if (given.isEmpty()) {
            throw new IllegalArgumentException(what + " is missing");
        }
        return given;
    }

    private static String optional(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw new IllegalArgumentException("a value is at most " + LONGEST_TEXT + " characters");
        }
        return text.strip();
    }
}
