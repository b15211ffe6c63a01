package dev.weir.filter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.Part;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each request goes to the application with and without a rule that reads its body, and both must see the same. */
class ReplayTest extends OnBothContainers {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String MULTIPART = "multipart/form-data; boundary=B";

    @BeforeParameterizedClassInvocation
    static void startServer(String container) throws Exception {
        start(container, """
                body: {timeout: 3s}
                rules:
                  all: {by: "field:id", limit: 1000/h}
                  once: {match: /once, by: "field:id", limit: 1/h}""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"id=1&a=2&a=&b", "id=1&a=%C3%A9+x", "id=1&a=%zz&b=3", "id=1&a=%E9", "id=1&=x&c=%26", "id=1&A=2"})
    void givesTheSameParameters(String form) {
        for (String encoding : new String[] {null, "UTF-8", "ISO-8859-1"}) {
            site.serve((request, response) -> {
                if (encoding != null) {
                    request.setCharacterEncoding(encoding);
                }
                reply(response, parameters(request) + request.getInputStream().read());
            });
            same("POST", "/x?a=1", FORM, form);
            same("POST", "/x?a=1", FORM + "; charset=ISO-8859-1", form);
            same("PUT", "/x?a=1", FORM, form);
            same("POST", "/x?a=1", "text/plain", form);
        }
    }

    @Test
    void leavesTheParametersOutOfABodyThatWasRead() {
        site.serve((request, response) ->
                reply(response, new String(request.getInputStream().readAllBytes(), UTF_8) + parameters(request)));

        assertThat(same("POST", "/x?a=1", FORM, "id=1&a=2")).isEqualTo("id=1&a=2{a=[1]}");
    }

    @Test
    void readsTextInAnEncodingThatIsSetLater() {
        site.serve((request, response) -> {
            request.setCharacterEncoding("UTF-8");
            reply(response, "" + request.getReader().readLine().length());
        });

        assertThat(same("POST", "/x", "application/json", "{\"id\":\"é\"}")).isEqualTo("10");
    }

    @Test
    void addsTheQueryOfAForwardOrAnIncludeForAsLongAsItLasts() {
        site.serve((request, response) -> {
            reply(response, parameters(request));
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.getRequestDispatcher("/y?a=f").forward(request, response);
            } else if (request.getDispatcherType() == DispatcherType.FORWARD) {
                request.getRequestDispatcher("/z?a=i").include(request, response);
                reply(response, parameters(request));
            }
        });

        assertThat(same("POST", "/x?a=q", FORM, "id=1&a=b")).contains("a=[i, f, q, b]");
    }

    @Test
    void givesTheSamePartsWithinTheServletsLimits() {
        site.serve((request, response) -> {
            if (request.getQueryString() != null) {
                reply(response, parameters(request));
            }
            for (Part part : request.getParts()) {
                Path file = Files.createTempDirectory(folder, "part").resolve("file");
                reply(response, part.getName() + part.getSubmittedFileName() + part.getContentType() + part.getSize());
                reply(response, part.getHeaderNames() + part.getHeader("content-disposition"));
                reply(response, new String(part.getInputStream().readAllBytes(), UTF_8));
                part.write(file.toString());
                reply(response, Files.readString(file));
            }
        });

        assertThat(same("POST", "/upload?id=1", MULTIPART, upload("text"))).contains("id=[1, 1]", "texttext");
        assertThat(same("POST", "/upload", MULTIPART, upload("x".repeat(Embedded.MAX_FILE + 1))))
                .isIn("400", "413");
        assertThat(same("POST", "/no-uploads", MULTIPART, upload("text"))).isIn("400", "500");
    }

    @Test
    void keepsTheBodyAfterAStartAsyncWithNoArguments() {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.ASYNC) {
                reply(response, parameters(request));
            } else {
                AsyncContext async = request.startAsync();
                reply(response, async.hasOriginalRequestAndResponse() + parameters(async.getRequest()));
                async.dispatch("/y?a=d");
            }
        });

        assertThat(same("POST", "/x", FORM, "id=1&a=b")).isEqualTo("true{a=[b], id=[1]}{a=[d, b], id=[1]}");
    }

    @Test
    void callsAReadListenerOnceTheServletHasReturned() {
        site.serve((request, response) -> {
            AsyncContext async = request.startAsync();
            ServletInputStream in = async.getRequest().getInputStream();
            ByteArrayOutputStream read = new ByteArrayOutputStream();
            AtomicBoolean returned = new AtomicBoolean();
            in.setReadListener(new ReadListener() {
                @Override
                public void onDataAvailable() throws IOException {
                    byte[] some = new byte[returned.get() ? 100 : -1];
                    for (int count = 0; count >= 0 && in.isReady(); ) {
                        count = in.read(some);
                        read.write(some, 0, Math.max(0, count));
                    }
                }

                @Override
                public void onAllDataRead() throws IOException {
                    reply(response, read.toString(UTF_8));
                    async.complete();
                }

                @Override
                public void onError(Throwable failure) {
                    async.complete();
                }
            });
            Thread.sleep(100);
            returned.set(true);
        });
        String body = "id=1&a=" + "0123456789".repeat(5000);

        assertThat(same("POST", "/x", FORM, body)).isEqualTo(body);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parameter", "reader"})
    void findsAFieldAfterAnEarlierFilterAskedForThe(String taken) {
        site.serve((request, response) -> reply(
                response,
                parameters(request)
                        + (taken.equals("reader") ? request.getReader().readLine() : "")));
        site.earlier = (request, response, chain) -> {
            request.setAttribute("taken", taken.equals("reader") ? request.getReader() : request.getParameter("a"));
            chain.doFilter(request, response);
        };

        assertThat(same("POST", "/once", FORM, "id=a" + taken)).contains("a" + taken);
        assertThat(send("POST", "/weir/once", FORM, "id=b" + taken)).contains("b" + taken);
        assertThat(send("POST", "/weir/once", FORM, "id=a" + taken)).isEqualTo("429");
    }

    @Test
    void doesNotRepeatTheParametersThatAnEarlierReplayGives() {
        site.serve((request, response) -> reply(response, parameters(request)));
        site.earlier = (request, response, chain) -> {
            ByteBuffer body = ByteBuffer.wrap(request.getInputStream().readAllBytes());
            HttpServletRequest http = (HttpServletRequest) request;
            chain.doFilter(
                    new HttpServletRequestWrapper(http) {
                        @Override
                        public ServletInputStream getInputStream() {
                            return new ReplayedInput(http, body);
                        }

                        @Override
                        public Map<String, String[]> getParameterMap() {
                            return Map.of("id", getParameterValues("id"));
                        }

                        @Override
                        public String[] getParameterValues(String name) {
                            return new String[] {"1"};
                        }
                    },
                    response);
        };

        assertThat(same("POST", "/x", FORM, "id=1")).isEqualTo("{id=[1]}");
    }

    @Test
    void readsABodyOfUnknownLengthOverHttp2() throws Exception {
        site.serve((request, response) -> reply(response, request.getProtocol() + parameters(request)));
        HttpClient client = HttpClient.newHttpClient();
        client.send(site.request("/weir/x").build(), HttpResponse.BodyHandlers.discarding());
        HttpRequest post = site.request("/weir/once")
                .header("Content-Type", FORM)
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream("id=two".getBytes(UTF_8))))
                .build();

        assertThat(client.send(post, HttpResponse.BodyHandlers.ofString()).body())
                .isEqualTo("HTTP/2.0{id=[two]}");
        assertThat(send("POST", "/weir/once", FORM, "id=two")).isEqualTo("429");
    }

    @Test
    void refusesABodyThatIsStillTricklingInAtTheDeadline() throws Exception {
        site.serve((request, response) -> {});
        try (Socket socket = site.connect("POST /weir/x HTTP/1.1\r\nHost: a\r\nContent-Length: 100000\r\n\r\n")) {
            eventually("it is answered", () -> isAnsweredAfterAnotherByte(socket));

            assertThat(new String(socket.getInputStream().readNBytes(12), ISO_8859_1))
                    .isEqualTo("HTTP/1.1 408");
        }
    }

    private static boolean isAnsweredAfterAnotherByte(Socket socket) {
        try {
            if (socket.getInputStream().available() > 0) {
                return true;
            }
            socket.getOutputStream().write('a');
            return false;
        } catch (IOException closed) {
            return true;
        }
    }

    private static String upload(String file) {
        return """
                --B
                Content-Disposition: form-data; name="id"

                1
                --B
                Content-Disposition: form-data; name="note"

                é
                --B
                Content-Disposition: form-data; name="file"; filename="a.txt"
                Content-Type: text/plain

                %s
                --B--
                """.formatted(file).replace("\n", "\r\n");
    }

    private static String parameters(ServletRequest request) {
        TreeMap<String, List<String>> all = new TreeMap<>();
        request.getParameterMap().keySet().forEach(name -> all.put(name, List.of(request.getParameterValues(name))));
        return all.toString();
    }

    private static void reply(ServletResponse response, String text) throws IOException {
        response.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static String same(String method, String path, String type, String body) {
        String bare = send(method, "/bare" + path, type, body);
        assertThat(send(method, "/weir" + path, type, body))
                .as("%s %s as %s", method, path, type)
                .isEqualTo(bare);
        return bare;
    }

    /** The body of a 200, or else the status. */
    private static String send(String method, String path, String type, String body) {
        HttpResponse<String> response = site.send(
                site.request(path).header("Content-Type", type).method(method, BodyPublishers.ofString(body)));
        return response.statusCode() == 200 ? response.body() : "" + response.statusCode();
    }
}
