package dev.weir.redis;

import dev.weir.setting.RulesException;
import dev.weir.setting.Setting;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns Redisson's exceptions, which quote whole commands, into short ones that are fit for a log. */
final class Failures {
    static final String PART_OF_A_CLUSTER =
            "this Redis is part of a cluster; write {redis: {cluster: [host:port, ...]}}";

    private static final int LONGEST = 300;
    private static final Pattern DETAILS = Pattern.compile(
            "(?is)[.,]?\\s*(channel:|(for )?command:|Check CPU|Try to|Increase |script: |Node source).*");

    /** Redis 6.2 puts this before the cause. */
    private static final Pattern SCRIPT_LINE = Pattern.compile("(Error running script .*)?@user_script: ?\\d+: -?");

    private static final List<Mistake> MISTAKES = List.of(
            new Mistake(
                    "WRONGPASS|NOAUTH|invalid password|without any password configured",
                    "Redis refuses the credentials; check the username and password"),
            new Mistake(
                    "NOPERM|user executing the script|ACL failure",
                    "this Redis user lacks a permission that Weir needs; see docs/redis.md"),
            new Mistake("Master node is undefined", "Sentinel knows no master of that name"),
            new Mistake("DB index is out of range", "Redis has no such database"),
            new Mistake("cluster support disabled", "this Redis is no cluster; use 'url:'"),
            new Mistake("MOVED", PART_OF_A_CLUSTER),
            new Mistake("DENIED Redis is running in protected mode", "Redis accepts no remote clients"));

    private final Optional<Setting> place;
    private final Optional<Servers> servers;

    Failures(Optional<Setting> place, Optional<Servers> servers) {
        this.place = place;
        this.servers = servers;
    }

    /** Tells a mistake in the set-up, as a {@link RulesException}, from a store that is absent. */
    RuntimeException ofConnecting(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return mistake("the certificate of Redis is not trusted; check the host name and 'tls: {ca: FILE}' ("
                        + describe(cause) + ")");
            }
            for (Mistake mistake : MISTAKES) {
                if (mistake.sign.matcher(String.valueOf(cause.getMessage())).find()) {
                    return mistake(mistake.advice + " (" + describe(cause) + ")");
                }
            }
        }
        // Redis turns such a client away after the handshake, which Redisson only reports as a timeout.
        boolean doubt = servers.filter(Servers::lacksClientCertificate).isPresent();
        return new IllegalStateException(describe(failure)
                + (doubt ? " (if Redis wants a client certificate, set 'tls: {keystore: FILE}')" : ""));
    }

    RulesException mistake(String cause) {
        return place.map(setting -> setting.error(cause)).orElseGet(() -> new RulesException(cause));
    }

    RuntimeException of(Throwable failure) {
        return new IllegalStateException(describe(failure));
    }

    private String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String text = root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
        for (String password : servers.map(Servers::passwords).orElse(List.of())) {
            text = text.replace(password, "***");
        }
        text = SCRIPT_LINE.matcher(text).replaceFirst("");
        text = DETAILS.matcher(text).replaceFirst("").replaceAll("\\p{Cntrl}", " ");
        return text.length() > LONGEST ? text.substring(0, LONGEST) : text;
    }

    private record Mistake(Pattern sign, String advice) {
        Mistake(String sign, String advice) {
            this(Pattern.compile(sign), advice);
        }
    }
}
