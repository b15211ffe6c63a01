package dev.weir.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.Weir;
import dev.weir.gate.Verdict;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Random;
import org.apache.catalina.connector.Response;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ValveBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainRequestTest {
    private static final String[] PIECES = {
        "/", "/", "/", "/", "a", "b", "login", ".", "..", ";", ";x=1", "%2e", "%2E%2e", "%6c", "%2f", "%5C", "%00",
        "%3B", "%25", "%C3%A9", "%C3", "%", "%4", "+", "%20", "\\", "#", "?q=/../"
    };

    @Test
    void routesAndRejectsAsTomcatDoes(@TempDir Path base) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(base.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.addContext("", null);
        tomcat.getEngine().getPipeline().addValve(new ValveBase() {
            @Override
            public void invoke(org.apache.catalina.connector.Request request, Response response) throws IOException {
                if (!response.isError()) {
                    response.getOutputStream()
                            .write(request.getDecodedRequestURI().getBytes(UTF_8));
                }
            }
        });
        tomcat.start();
        try {
            Random random = new Random(7);
            int accepted = 0;
            for (int i = 0; i < 1500; i++) {
                StringBuilder pieces = new StringBuilder("/");
                random.ints(random.nextInt(7), 0, PIECES.length).forEach(piece -> pieces.append(PIECES[piece]));
                // The query is the application's to judge.
                String target = pieces.toString().replaceAll("\\?.*", "?q=/../");
                String routed = routedBy(tomcat, target);
                if (routed == null) {
                    assertThatIllegalArgumentException().as(target).isThrownBy(() -> PlainRequest.of("GET", target));
                } else {
                    assertThat(PlainRequest.of("GET", target).path()).as(target).isEqualTo(routed);
                    accepted++;
                }
            }
            assertThat(accepted).isBetween(400, 1100);
        } finally {
            tomcat.stop();
            tomcat.destroy();
        }
    }

    private static String routedBy(Tomcat tomcat, String target) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), tomcat.getConnector().getLocalPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(("GET " + target + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));
            String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return answer.startsWith("HTTP/1.1 200") ? answer.substring(answer.indexOf("\r\n\r\n") + 4) : null;
        }
    }

    @Test
    void takesAWholeUrlApart() {
        PlainRequest request = PlainRequest.of("GET", "HTTPS://bob@[2001:db8::1]:8443?a[]=1");
        assertThat(request)
                .extracting(Request::scheme, Request::host, Request::port, Request::path, Request::query)
                .containsExactly("https", "[2001:db8::1]", 8443, "/", "a[]=1");
        assertThat(request.withHost("example.com:x").port()).isEqualTo(443);
        assertThatIllegalArgumentException().isThrownBy(() -> PlainRequest.of("OPTIONS", "*"));
    }

    @Test
    void entersOnlyItsOwnApplication() {
        PlainRequest request = PlainRequest.of("GET", "/%73hop/cart");
        assertThat(request.enter("/sho")).isFalse();
        assertThat(request.enter("/shop")).isTrue();
        assertThat(request).extracting(Request::base, Request::path).containsExactly("/shop", "/cart");
    }

    @Test
    void findsHeadersAndCookies() {
        PlainRequest request = PlainRequest.of("GET", "/")
                .withHeader("cookie", "xa=0; a=\"1\"")
                .withHeader("Cookie", "a=2;b=x=y");
        assertThat(request.headers("COOKIE")).hasSize(2);
        assertThat(request.cookie("a")).isEqualTo("1");
        assertThat(request.cookie("b")).isEqualTo("x=y");
        assertThat(request.cookie("A")).isNull();
    }

    @Test
    void givesItsBodyToTheRules() {
        try (Weir weir = Weir.parse("rules: {contact: {by: 'field:email', limit: 1/day}}")) {
            assertThat(post(weir, "email=a")).isNotInstanceOf(Verdict.Refusal.class);
            assertThat(post(weir, "email=b")).isNotInstanceOf(Verdict.Refusal.class);
            assertThat(post(weir, "email=A")).isInstanceOf(Verdict.Refusal.class);
        }
    }

    private static Verdict post(Weir weir, String form) {
        Request request = PlainRequest.of("POST", "/contact")
                .withHeader("Content-Type", "application/x-www-form-urlencoded")
                .withBody(form.getBytes(UTF_8));
        return weir.gate().open(request).await(null);
    }
}
