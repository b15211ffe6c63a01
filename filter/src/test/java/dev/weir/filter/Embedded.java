package dev.weir.filter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.Weir;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.server.handlers.PathHandler;
import io.undertow.servlet.Servlets;
import io.undertow.servlet.api.DeploymentManager;
import io.undertow.servlet.api.ServletContainerInitializerInfo;
import io.undertow.servlet.util.ImmediateInstanceFactory;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http2.Http2Protocol;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A real container with one application in it twice: at {@code /weir} behind the filter, and at {@code /bare}. */
final class Embedded {
    static final int THREADS = 12;
    static final int MAX_FILE = 1000;

    /** For async requests. Jetty loses a time-out that comes due before the thread that set it runs again. */
    static final long TIMEOUT_MILLIS = 900;

    private static final Logger TOMCATS_LOG = Logger.getLogger("org.apache");
    private static final Filter NO_FILTER = (request, response, chain) -> chain.doFilter(request, response);

    interface Application {
        void serve(HttpServletRequest request, HttpServletResponse response) throws Exception;
    }

    volatile Application application;
    volatile Filter earlier = NO_FILTER;
    private volatile HttpClient client = newClient();
    private final Weir weir;
    private final AutoCloseable server;
    private int port;

    Embedded(String container, String rules, Path folder) throws Exception {
        weir = Weir.parse(rules);
        server = switch (container) {
            case "Tomcat" -> tomcat(folder);
            case "Jetty" -> jetty(folder);
            default -> undertow(folder);
        };
    }

    void serve(Application next) {
        application = next;
        earlier = NO_FILTER;
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofSeconds(60));
    }

    /** A body comes as one character for each byte. */
    CompletableFuture<HttpResponse<String>> start(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        HttpResponse<String> response = start(request).join();
        // Jetty may close the connection unannounced after a failed upload, and a client doesn't repeat a POST.
        if (response.statusCode() >= 400 && !response.request().method().equals("GET")) {
            client = newClient();
        }
        return response;
    }

    private static HttpClient newClient() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    HttpResponse<String> get(String path) {
        return send(request(path));
    }

    Socket connect(String sent) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(sent.getBytes(ISO_8859_1));
        return socket;
    }

    void stop() throws Exception {
        server.close();
        weir.close();
    }

    private AutoCloseable tomcat(Path folder) throws Exception {
        TOMCATS_LOG.setLevel(Level.OFF);
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("maxThreads", "" + THREADS);
        // An async task whose write fails can spoil a response that Tomcat has recycled, and so fail the next request.
        tomcat.getConnector().setProperty("processorCache", "0");
        tomcat.getConnector().addUpgradeProtocol(new Http2Protocol());
        for (String path : List.of("/weir", "/bare")) {
            tomcat.addContext(path, null).addServletContainerInitializer(installer(), null);
        }
        tomcat.start();
        port = tomcat.getConnector().getLocalPort();
        return () -> {
            tomcat.stop();
            tomcat.destroy();
            // Or the next Tomcat would make this one's folder again.
            System.clearProperty("catalina.home");
        };
    }

    private AutoCloseable jetty(Path folder) throws Exception {
        Server jetty = new Server(new QueuedThreadPool(THREADS));
        ServerConnector connector =
                new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(), new HTTP2CServerConnectionFactory());
        connector.setHost("127.0.0.1");
        jetty.addConnector(connector);
        ContextHandlerCollection contexts = new ContextHandlerCollection();
        for (String path : List.of("/weir", "/bare")) {
            ServletContextHandler context = new ServletContextHandler(path);
            context.setTempDirectory(folder.resolve(path.substring(1)).toFile());
            context.addServletContainerInitializer(installer());
            contexts.addHandler(context);
        }
        jetty.setHandler(contexts);
        jetty.start();
        port = connector.getLocalPort();
        return jetty::stop;
    }

    private AutoCloseable undertow(Path folder) throws Exception {
        PathHandler contexts = Handlers.path();
        for (String path : List.of("/weir", "/bare")) {
            DeploymentManager manager = Servlets.newContainer()
                    .addDeployment(Servlets.deployment()
                            .setDeploymentName(path)
                            .setContextPath(path)
                            .setTempDir(folder)
                            .setClassLoader(getClass().getClassLoader())
                            .addServletContainerInitializer(new ServletContainerInitializerInfo(
                                    ServletContainerInitializer.class,
                                    new ImmediateInstanceFactory<>(installer()),
                                    Set.of())));
            manager.deploy();
            contexts.addPrefixPath(path, manager.start());
        }
        Undertow undertow = Undertow.builder()
                .addHttpListener(0, "127.0.0.1")
                .setWorkerThreads(THREADS)
                .setHandler(contexts)
                .build();
        undertow.start();
        port = ((InetSocketAddress) undertow.getListenerInfo().get(0).getAddress()).getPort();
        return undertow::stop;
    }

    private ServletContainerInitializer installer() {
        return (classes, context) -> {
            add(context, "earlier", (request, response, chain) -> earlier.doFilter(request, response, chain));
            if (context.getContextPath().equals("/weir")) {
                add(context, "weir", new WeirFilter(weir));
            }
            add(context, "/*");
            add(context, "/upload").setMultipartConfig(new MultipartConfigElement("", MAX_FILE, 5000, 5000));
        };
    }

    private static void add(ServletContext context, String name, Filter filter) {
        FilterRegistration.Dynamic added = context.addFilter(name, filter);
        added.setAsyncSupported(true);
        added.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, "/*");
    }

    private ServletRegistration.Dynamic add(ServletContext context, String pattern) {
        ServletRegistration.Dynamic added = context.addServlet(pattern, new HttpServlet() {
            private static final long serialVersionUID = 1;

            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response)
                    throws ServletException, IOException {
                try {
                    application.serve(request, response);
                } catch (ServletException | IOException | RuntimeException e) {
                    throw e;
                } catch (Exception e) {
                    throw new ServletException(e);
                }
            }
        });
        added.setAsyncSupported(true);
        added.addMapping(pattern);
        return added;
    }
}
