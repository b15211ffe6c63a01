package dev.weir.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.zip.GZIPOutputStream;

/** An expensive page, shaped by {@link Options}. Its text is "run N", so that a copy can be told from a new run. */
public final class WorkServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    /** Jetty loses a time-out that comes due before the thread that set it runs again, as on a busy machine. */
    private static final long TIMEOUT_MILLIS = 900;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Options options = Options.of(request);
        String style = request.getDispatcherType() == DispatcherType.REQUEST ? options.text("async", "") : "";
        switch (style) {
            case "dispatch" -> request.startAsync().dispatch();
            case "timeout" -> {
                Runs.of(request).enter();
                request.startAsync().setTimeout(TIMEOUT_MILLIS);
            }
            case "outlive" -> {
                AsyncContext async = request.startAsync();
                async.setTimeout(TIMEOUT_MILLIS);
                Runs runs = Runs.of(request);
                async.start(() -> {
                    runs.enter();
                    runs.pass(options);
                });
            }
            case "original", "wrapped" -> {
                AsyncContext async =
                        style.equals("original") ? request.startAsync() : request.startAsync(request, response);
                async.setTimeout(0);
                Runs runs = Runs.of(request);
                Later.run(async, () -> work(options, runs, request, (HttpServletResponse) async.getResponse()));
            }
            default -> work(options, Runs.of(request), request, response);
        }
    }

    private static void work(Options options, Runs runs, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        int number = runs.enter();
        runs.pass(options);
        if (options.has("busy")) {
            response.setHeader("X-Probe-Busy", beBusy(options.number("busy", 0)));
        }
        if (options.has("cost")) {
            request.setAttribute("dev.weir.cost", options.number("cost", 0));
        }
        if (options.has("session")) {
            request.getSession();
        }
        if (options.has("cookie")) {
            response.addCookie(new Cookie("visitor", "v" + number));
        }
        for (String header : options.all("header")) {
            String[] pair = header.split(":", 2);
            response.addHeader(pair[0], pair[1]);
        }
        if (options.has("error")) {
            response.sendError(options.number("error", 0));
        } else if (options.has("redirect")) {
            response.sendRedirect("/probe/home");
        } else if (options.has("throw")) {
            throw new UnsupportedOperationException("as the test asked");
        } else {
            response.setStatus(options.number("status", HttpServletResponse.SC_OK));
            write(options, "run " + number, request, response);
        }
    }

    /** Returns when the work began and ended. */
    private static String beBusy(int millis) throws InterruptedIOException {
        Instant start = Instant.now();
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        return start + " " + Instant.now();
    }

    private static void write(Options options, String run, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        StringBuilder text = new StringBuilder(run);
        for (int line = 0, lines = options.number("lines", 0); line < lines; line++) {
            text.append("\nlíne ").append(line);
        }
        response.setContentType("text/plain;charset=utf-8");
        if (options.has("gzip") && "gzip".equals(request.getHeader("Accept-Encoding"))) {
            response.setHeader("Content-Encoding", "gzip");
            try (OutputStream out = new GZIPOutputStream(response.getOutputStream())) {
                out.write(text.toString().getBytes(UTF_8));
            }
        } else if (options.has("writer")) {
            response.getWriter().print(text);
        } else {
            byte[] bytes = text.toString().getBytes(UTF_8);
            if (options.has("sized")) {
                response.setContentLength(bytes.length);
            }
            response.getOutputStream().write(bytes);
        }
        if (options.has("flush")) {
            response.flushBuffer();
        }
        if (options.has("break")) {
            throw new UnsupportedOperationException("as the test asked");
        }
    }
}
