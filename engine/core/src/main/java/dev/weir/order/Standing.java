package dev.weir.order;

import dev.weir.address.Address;
import dev.weir.address.Networks;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.match.Match;
import dev.weir.match.RouteIndex;
import dev.weir.match.Scope;
import dev.weir.request.Request;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The orders in force at one moment, arranged for requests to be held against. Of several, the longest applies. */
public final class Standing {
    final List<Decree> all;
    private final Networks banned;
    private final Map<String, Decree> keys;
    private final RouteIndex<Decree> closed;

    Standing(List<Decree> decrees) {
        all = decrees.stream()
                .sorted(Comparator.comparingLong(Decree::until).reversed())
                .toList();
        banned = new Networks(ofKind(Subject.Clients.class)
                .map(decree -> ((Subject.Clients) decree.subject()).network())
                .toList());
        keys = ofKind(Subject.Keyed.class)
                .collect(Collectors.toMap(decree -> decree.subject().text(), decree -> decree));
        closed = new RouteIndex<>(
                ofKind(Subject.Closed.class).toList(),
                decree -> new Scope(List.of(((Subject.Closed) decree.subject()).route()), List.of()));
    }

    private Stream<Decree> ofKind(Class<? extends Subject> kind) {
        return all.stream().filter(decree -> kind.isInstance(decree.subject()));
    }

    long firstEnd() {
        return all.get(all.size() - 1).until();
    }

    /** The order that refuses this request by its address or its route. */
    public @Nullable Decree against(Request request, Address address) {
        if (banned.contains(address)) {
            for (Decree decree : all) {
                if (decree.subject() instanceof Subject.Clients clients
                        && clients.network().contains(address)) {
                    return decree;
                }
            }
        }
        List<Match<Decree>> closures = closed.find(request);
        return closures.isEmpty() ? null : closures.get(0).rule();
    }

    public boolean bansKeys() {
        return !keys.isEmpty();
    }

    public @Nullable Decree against(Key key, KeyText keyText) {
        String text = keyText.of(key);
        return Stream.concat(Stream.of(text), Stream.of(text.split("\\+", -1)))
                .map(keys::get)
                .filter(Objects::nonNull)
                .max(Comparator.comparingLong(Decree::until))
                .orElse(null);
    }
}
