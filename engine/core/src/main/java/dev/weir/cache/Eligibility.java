package dev.weir.cache;

import dev.weir.key.KeyText;
import dev.weir.request.Query;
import dev.weir.request.Request;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may use the cache. Anything unknown might be a credential, so the lists say what is not. */
final class Eligibility {
    /** Ordinary headers that applications act on without saying so in {@code Vary}. They are part of every key. */
    static final List<String> KEYED = words("""
            host origin x-requested-with x-forwarded-host x-forwarded-port x-forwarded-proto x-forwarded-protocol
            x-forwarded-scheme x-forwarded-ssl x-forwarded-prefix x-forwarded-server x-scheme cf-visitor cf-ipcountry
            cloudfront-forwarded-proto accept""");

    /** Ordinary headers that reach the key only through {@code Vary}, apart from parts of {@code Forwarded}. */
    static final List<String> ORDINARY = words("""
            accept-charset accept-encoding accept-language cache-control connection content-length content-type
            dnt from http2-settings if-modified-since if-none-match if-range keep-alive pragma priority
            proxy-connection purpose range referer save-data sec-ch-* sec-fetch-* sec-gpc sec-purpose te upgrade
            upgrade-insecure-requests user-agent postman-token
            forwarded via x-forwarded-for x-original-forwarded-for x-real-ip true-client-ip cdn-loop cf-connecting-ip
            cf-ray fastly-client-ip x-amz-cf-id x-varnish x-envoy-attempt-count x-envoy-expected-rq-timeout-ms
            x-envoy-external-address
            b3 traceparent tracestate sentry-trace x-amzn-trace-id x-b3-* x-cloud-trace-context x-correlation-id
            x-request-id x-request-start""");

    static final List<String> CREDENTIAL_PARAMETERS =
            words("access_token id_token auth_token api_key api-key apikey apiKey password jsessionid");

    /** Only the application can answer these. */
    private static final List<String> FOR_THE_ORIGIN = words("if-match if-unmodified-since sec-websocket-key");

    private static final Names ORDINARY_NAMES = new Names(ORDINARY);

    /** Some parsers also start a new cookie after a comma or a space. */
    private static final Pattern NEXT_COOKIE = Pattern.compile(";|[,\\s](?=[^,;\\s=]++\\s*+=)");

    private static final int LONGEST_SHOWN = 64;

    private Eligibility() {}

    /** The parameters of {@code Cache-Status} that say why the request goes past the cache, if it does. */
    static @Nullable String objection(Request request, CachePolicy policy, Asker asker) {
        if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
            return "fwd=method";
        }
        String reason =
                policy.forEveryone() ? personal(request, policy, asker.principal() != null) : unowned(request, asker);
        if (request.hasBody()) {
            reason = "body";
        }
        for (String name : FOR_THE_ORIGIN) {
            if (request.header(name) != null) {
                reason = named("header", name);
            }
        }
        return reason == null ? null : "fwd=bypass; detail=" + reason;
    }

    /** Of two values, the application may read the one that isn't in the key. */
    private static @Nullable String unowned(Request request, Asker asker) {
        if (asker.owner() == null) {
            return "no-identity";
        }
        boolean repeated = asker.ownerHeaders().stream()
                        .anyMatch(name -> request.headers(name).size() > 1)
                || asker.ownerCookies().stream()
                        .anyMatch(name -> cookieNames(request)
                                        .filter(name::equalsIgnoreCase)
                                        .count()
                                > 1);
        return repeated ? "repeated-identity" : null;
    }

    private static Stream<String> cookieNames(Request request) {
        return request.headers("Cookie").stream()
                .flatMap(NEXT_COOKIE::splitAsStream)
                .filter(cookie -> !cookie.isBlank())
                .map(cookie -> cookie.split("=", 2)[0].strip());
    }

    private static @Nullable String personal(Request request, CachePolicy policy, boolean hasPrincipal) {
        if (hasPrincipal) {
            return "principal";
        }
        if (request.hasClientCertificate()) {
            return "client-certificate";
        }
        for (String header : request.headerNames()) {
            String name = Fields.lower(header);
            if (!name.equals("cookie")
                    && !ORDINARY_NAMES.contains(name)
                    && !KEYED.contains(name)
                    && !policy.vary.contains(name)
                    && !policy.ignoredHeaders.contains(name)) {
                return named("header", name);
            }
        }
        if (!cookieNames(request).allMatch(policy.ignoredCookies::contains)) {
            // Not named: a cookie's name can itself be a secret, and scripts can read this header.
            return "cookie";
        }
        if (Fields.lower(request.rawPath()).contains(";jsessionid=")) {
            return named("parameter", "jsessionid");
        }
        return CREDENTIAL_PARAMETERS.stream()
                .filter(name -> Query.first(request.query(), name) != null)
                .map(name -> named("parameter", name))
                .findFirst()
                .orElse(null);
    }

    private static String named(String kind, String name) {
        return '"' + kind + ' ' + KeyText.escape(name.substring(0, Math.min(name.length(), LONGEST_SHOWN))) + '"';
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }
}
