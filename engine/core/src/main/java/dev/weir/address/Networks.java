package dev.weir.address;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of networks, quick to search even when it is a long block list. */
public final class Networks {
    /** From first to last address, with networks inside others left out. Apart, so that ::/0 holds no IPv4. */
    private final NavigableMap<Address, Address> v4 = new TreeMap<>();

    private final NavigableMap<Address, Address> v6 = new TreeMap<>();

    public Networks(List<Network> networks) {
        networks.stream()
                .sorted(Comparator.comparing(Network::first).thenComparing(Network::last, Comparator.reverseOrder()))
                .forEachOrdered(network -> {
                    if (!contains(network.first())) {
                        (network.first().isV4() ? v4 : v6).put(network.first(), network.last());
                    }
                });
    }

    public boolean contains(Address address) {
        Map.Entry<Address, Address> range = (address.isV4() ? v4 : v6).floorEntry(address);
        return range != null && address.compareTo(range.getValue()) <= 0;
    }

    public boolean isEmpty() {
        return v4.isEmpty() && v6.isEmpty();
    }
}
