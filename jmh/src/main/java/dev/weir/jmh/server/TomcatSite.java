package dev.weir.jmh.server;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weir.tomcat.WeirValve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http11.AbstractHttp11Protocol;

/** Embedded Tomcat, with the valve on its Engine. */
final class TomcatSite extends Site {
    private static final String VALVE = "weir-valve";
    private static final Logger LOG = Logger.getLogger("org.apache");

    private final Tomcat tomcat = new Tomcat();
    private final Map<Thread, TomcatWire> wires = new ConcurrentHashMap<>();

    TomcatSite(String guard, Feature feature) throws IOException, LifecycleException {
        super(feature);
        LOG.setLevel(Level.SEVERE);
        Path base = Files.createTempDirectory("weir-bench");
        resources.onClose(() -> MoreFiles.deleteRecursively(base, RecursiveDeleteOption.ALLOW_INSECURE));
        // Or Tomcat would make the last trial's folder again.
        System.clearProperty("catalina.home");
        tomcat.setBaseDir(base.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
        if (guard.equals(VALVE)) {
            WeirValve valve = new WeirValve();
            valve.setConfig(Files.writeString(base.resolve("weir.yaml"), feature.rules())
                    .toString());
            tomcat.getEngine().getPipeline().addValve(valve);
        }
        tomcat.addContext("", null).addServletContainerInitializer(install(guard, VALVE), null);
        tomcat.start();
        resources.onClose(tomcat::destroy);
        resources.onClose(tomcat::stop);
    }

    @Override
    int port() {
        return tomcat.getConnector().getLocalPort();
    }

    @Override
    Client.Wire connect(String address) {
        return wires.computeIfAbsent(
                Thread.currentThread(),
                thread -> new TomcatWire(
                        (AbstractHttp11Protocol<?>) tomcat.getConnector().getProtocolHandler()));
    }
}
