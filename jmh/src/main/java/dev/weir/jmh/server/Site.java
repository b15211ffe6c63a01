package dev.weir.jmh.server;

import dev.weir.Weir;
import dev.weir.filter.WeirFilter;
import dev.weir.jmh.contender.Resources;
import jakarta.servlet.ServletContainerInitializer;
import java.io.IOException;

/** {@link Hello} on a real server on loopback, behind one of the guards. */
abstract class Site {
    static final String UNGUARDED = "none";

    final Resources resources = new Resources();
    final Hello application = new Hello();
    final Feature feature;

    Site(Feature feature) {
        this.feature = feature;
    }

    /** The guard is {@code none}, {@code headers-only}, {@code weir-filter}, {@code bucket4j-filter}, {@code weir-valve} or {@code weir-handler}. */
    static Site start(String server, String guard, Feature feature) throws Exception {
        return switch (server) {
            case "tomcat" -> new TomcatSite(guard, feature);
            case "jetty" -> new JettySite(guard, feature);
            default -> throw new IllegalArgumentException("the server is tomcat or jetty, not " + server);
        };
    }

    abstract int port();

    /** Opens a connection from this address, for use on the calling thread. */
    abstract Client.Wire connect(String address) throws IOException;

    final Weir weir() {
        return resources.own(Weir.parse(feature.rules()));
    }

    /** The application, behind the guard if that is a filter and not the server's own adapter. */
    final ServletContainerInitializer install(String guard, String adapter) {
        if (guard.equals(UNGUARDED) || guard.equals(adapter)) {
            return application.behind(null);
        }
        if (guard.equals("weir-filter")) {
            return application.behind(new WeirFilter(weir()));
        }
        if (guard.equals("headers-only")) {
            return application.behind(new HeadersFilter());
        }
        if (guard.equals("bucket4j-filter") && feature == Feature.BUCKET) {
            return application.behind(new Bucket4jFilter());
        }
        throw new IllegalArgumentException("the guard is none, headers-only, weir-filter, " + adapter
                + " or, for a bucket, bucket4j-filter; not " + guard);
    }
}
