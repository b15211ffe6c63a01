package dev.weir.config;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Limits;
import dev.weir.rule.Mark;
import dev.weir.rule.SideLimit;
import dev.weir.rule.SideLimit.Sources;
import dev.weir.rule.Success;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code login}, which is a set of ordinary limits with defaults chosen to work together. */
final class LoginReader {
    /** Failures for one account from one address. */
    static final List<String> LIMIT = List.of("5/min");

    private static final List<String> ATTEMPTS = List.of("300/min");
    private static final List<String> PER_ADDRESS = List.of("30/min", "100/h");
    private static final List<String> PER_NETWORK = List.of("100/min", "300/h");
    private static final List<String> ACCOUNTS_PER_ADDRESS = List.of("20/h");
    private static final List<String> PER_ACCOUNT = List.of("20/h");
    private static final Duration FAMILIAR = Duration.ofDays(30);
    private static final int NETWORK_PREFIX = 48;

    private final RuleContext context;
    private final Block login;
    private final KeySpec account;
    private final Success success;
    private final Duration life;

    LoginReader(Setting setting, RuleContext context, Success success) {
        this.context = context;
        this.success = success;
        login = setting.block(
                "account",
                "attempts",
                "per-address",
                "per-network",
                "accounts-per-address",
                "per-account",
                "familiar",
                "device-cookie");
        account = context.key(login.require("account"));
        if (account.alternatives().stream().anyMatch(parts -> parts.stream().allMatch(KeyPart::isAlwaysPresent))) {
            throw login.require("account").error("name where the account is sent, as in field:email");
        }
        context.block.forbid("by", "a login rule counts by its 'account' and the address");
        context.block.forbid("distinct", "a login rule has 'accounts-per-address' for this");
        life = login.get("familiar")
                .map(s -> Duration.of(s.micros("0s", "365days"), ChronoUnit.MICROS))
                .orElse(FAMILIAR);
    }

    KeySpec accountAndAddress() {
        return account.and(context.key("ip"));
    }

    List<SideLimit> sides() {
        KeySpec address = context.key("ip");
        KeySpec network = KeySpec.parse("ip", Math.min(NETWORK_PREFIX, address.ipv6Prefix()));
        List<SideLimit> sides = new ArrayList<>();
        if (account.hasField() || login.get("attempts").isPresent()) {
            Limits attempts = context.counters.finalLimits("attempts", rates("attempts", ATTEMPTS));
            sides.add(new SideLimit(address, attempts, null, false, Sources.ALL));
        }
        sides.add(unfamiliar("per-address", Algorithm.SLIDING_WINDOW, PER_ADDRESS, address, false));
        sides.add(unfamiliar("per-network", Algorithm.SLIDING_WINDOW, PER_NETWORK, network, true));
        sides.add(unfamiliar("accounts-per-address", Algorithm.DISTINCT, ACCOUNTS_PER_ADDRESS, address, false));
        sides.add(unfamiliar("per-account", Algorithm.SLIDING_WINDOW, PER_ACCOUNT, account, false));
        if (hasDoubts()) {
            sides.add(doubtful("per-network", PER_NETWORK, network));
            sides.add(doubtful("per-account", PER_ACCOUNT, account));
        }
        return List.copyOf(sides);
    }

    private SideLimit unfamiliar(String name, Algorithm algorithm, List<String> usual, KeySpec by, boolean onlyIpv6) {
        Limits limits = context.counters.limits(name, quotas(name, algorithm, usual));
        return new SideLimit(
                by, limits, algorithm == Algorithm.DISTINCT ? account : null, onlyIpv6, Sources.UNFAMILIAR);
    }

    /** The same amounts again, on counters that a stranger can't use up. */
    private SideLimit doubtful(String name, List<String> usual, KeySpec by) {
        return new SideLimit(
                by, context.counters.limits("doubtful-" + name, rates(name, usual)), null, false, Sources.DOUBTFUL);
    }

    private List<Quota> rates(String name, List<String> usual) {
        return quotas(name, Algorithm.SLIDING_WINDOW, usual);
    }

    private List<Quota> quotas(String name, Algorithm algorithm, List<String> usual) {
        QuotaReader reader = new QuotaReader(algorithm, context.defaults.zone());
        return login.get(name).map(reader::read).orElseGet(() -> reader.read(usual));
    }

    List<Mark> familiar() {
        if (life.isZero()) {
            login.forbid("device-cookie", "with 'familiar: 0s' no device is remembered");
            return List.of();
        }
        List<Mark> marks = new ArrayList<>(marks("address", accountAndAddress()));
        login.get("device-cookie")
                .map(cookie -> cookie.as(name -> context.key("cookie:" + name)))
                .ifPresent(device -> marks.addAll(marks("device", account.and(device))));
        return List.copyOf(marks);
    }

    private List<Mark> marks(String source, KeySpec by) {
        Quota quota = Quota.of(Algorithm.LEASE, 1, Window.of(life));
        Mark sure = new Mark(by, context.counters.single("familiar-" + source, quota), false);
        return hasDoubts()
                ? List.of(sure, new Mark(by, context.counters.single("doubtful-" + source, quota), true))
                : List.of(sure);
    }

    private boolean hasDoubts() {
        return success.isCircumstantial() && !life.isZero();
    }
}
