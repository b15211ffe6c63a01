package dev.weir.demo;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.eclipse.jetty.ee10.webapp.WebAppContext;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.security.Password;

/** Serves the shop and the console on loopback. The arguments are the shop's WAR, the port and the console's WAR. */
public final class Demo {
    static final String USER = "admin";

    private static final SecureRandom RANDOM = new SecureRandom();

    private Demo() {}

    public static void main(String[] args) throws Exception {
        byte[] secret = new byte[10];
        RANDOM.nextBytes(secret);
        String password = HexFormat.of().formatHex(secret);
        Server server = start(Integer.parseInt(args[1]), shop(Path.of(args[0])), console(Path.of(args[2]), password));
        System.out.println("""

                The demo shop is at %1$s. Ctrl-C stops it.
                Its search allows 5 requests in 10 seconds, so the last two of these get a 429:

                  curl -sI '%1$ssearch?q=[1-7]' | grep -E '^(HTTP|Retry-After|X-RateLimit-Remaining)'

                The console shows it at %1$sweir/. Sign in as %2$s with the password %3$s

                The rules are in examples/shop/src/main/webapp/WEB-INF/weir.yaml.
                """.formatted(server.getURI(), USER, password));
        server.join();
    }

    static WebAppContext shop(Path war) {
        return application(war, "/");
    }

    static WebAppContext console(Path war, String password) {
        UserStore users = new UserStore();
        users.addUser(USER, new Password(password), new String[] {"weir-admin"});
        HashLoginService logins = new HashLoginService("weir");
        logins.setUserStore(users);
        WebAppContext console = application(war, "/weir");
        console.getSecurityHandler().setLoginService(logins);
        return console;
    }

    private static WebAppContext application(Path war, String path) {
        WebAppContext application = new WebAppContext(war.normalize().toString(), path);
        application.setThrowUnavailableOnStartupException(true);
        return application;
    }

    static Server start(int port, WebAppContext... applications) throws Exception {
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        server.setHandler(new ContextHandlerCollection(applications));
        server.setStopAtShutdown(true);
        try {
            server.start();
        } catch (IOException e) {
            if (e.getCause() instanceof BindException) {
                throw new IOException("Port " + port + " is taken. Choose another: mvn -Pdemo -Ddemo.port=8181", e);
            }
            throw e;
        }
        return server;
    }
}
