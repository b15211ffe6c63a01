package dev.weir.servertests.console;

import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** nginx with the configuration in the docs, but for its ports and its token. */
final class Nginx extends Server {
    private static final String FRAME = """
            daemon off;
            pid nginx.pid;
            error_log stderr notice;
            events {}
            http {
            access_log off;
            client_body_temp_path temp;
            proxy_temp_path temp;
            fastcgi_temp_path temp;
            uwsgi_temp_path temp;
            scgi_temp_path temp;
            %s
            }
            """;

    private final Path program = Manual.program("nginx");

    /** Has {@code locations} besides those in the docs. */
    Nginx(int console, int application, String token, String locations) throws IOException {
        super("nginx");
        Path file = Files.writeString(
                base().resolve("nginx.conf"), FRAME.formatted(Manual.block("decisions.md", "auth_request")));
        Build.edit(file, "listen 80;", "listen " + HOST + ":" + port() + ";\n" + locations);
        Build.edit(file, ":8080;", ":" + console + ";");
        Build.edit(file, ":9000;", ":" + application + ";");
        Build.edit(file, "THE-TOKEN", token);
    }

    @Override
    protected ProcessBuilder launcher() {
        return new ProcessBuilder(program.toString(), "-e", "stderr", "-p", base() + "/", "-c", "nginx.conf");
    }

    @Override
    protected String startedMessage() {
        return "start worker process";
    }
}
