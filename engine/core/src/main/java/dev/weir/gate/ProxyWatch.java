package dev.weir.gate;

import dev.weir.address.Address;
import dev.weir.address.Network;
import dev.weir.address.Networks;
import dev.weir.address.Proxies;
import dev.weir.log.Log;
import dev.weir.request.Request;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Reports, once for each set of rules, a proxy that {@code trusted-proxies} lacks. Weir can't just trust it: a client on
 * the same network looks the same, and could then choose its address.
 */
final class ProxyWatch {
    private static final Networks NEARBY = new Networks(Stream.of(
                    "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "::1", "fc00::/7")
            .map(Network::parse)
            .toList());

    private final Proxies proxies;
    private final Log log;
    private final AtomicBoolean reported = new AtomicBoolean();

    ProxyWatch(Proxies proxies, Log log) {
        this.proxies = proxies;
        this.log = log;
    }

    /** Takes a sampled request. */
    void check(Request request) {
        if (reported.get() || (request.header(proxies.header()) == null && request.header("Forwarded") == null)) {
            return;
        }
        Address peer = Address.parse(request.remoteAddress());
        if (peer != null && NEARBY.contains(peer) && !proxies.trusted().contains(peer) && !reported.getAndSet(true)) {
            log.write(
                    Level.WARNING,
                    "Weir counts all requests from " + peer + " as one client's, though it forwards for others; if it"
                            + " is your proxy, list it in trusted-proxies");
        }
    }
}
