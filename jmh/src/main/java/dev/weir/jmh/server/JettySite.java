package dev.weir.jmh.server;

import dev.weir.jetty.WeirHandler;
import java.io.IOException;
import java.net.InetAddress;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Embedded Jetty, with the handler in front of its one context. */
final class JettySite extends Site {
    private static final String HANDLER = "weir-handler";

    private final ServerConnector connector;

    JettySite(String guard, Feature feature) throws Exception {
        super(feature);
        Server jetty = new Server();
        HttpConfiguration http = new HttpConfiguration();
        // A cache for each of many connections would push everything else out of the processor's.
        http.setHeaderCacheSize(0);
        connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
        connector.setHost("127.0.0.1");
        jetty.addConnector(connector);
        ServletContextHandler context = new ServletContextHandler("/");
        context.addServletContainerInitializer(install(guard, HANDLER));
        jetty.setHandler(context);
        if (guard.equals(HANDLER)) {
            jetty.insertHandler(new WeirHandler(weir()));
        }
        jetty.start();
        resources.onClose(jetty::stop);
    }

    @Override
    int port() {
        return connector.getLocalPort();
    }

    @Override
    Client.Wire connect(String address) throws IOException {
        return JettyWire.connect(connector, InetAddress.getByName(address));
    }
}
