package dev.weir.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the body in the ways that the options {@code read} name, in their order, and describes what it got. */
public final class BodyServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final int SHOWN = 400;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        Options options = Options.of(request);
        if (options.has("dispatch") && request.getDispatcherType() == DispatcherType.REQUEST) {
            request.startAsync().dispatch();
            return;
        }
        Runs.of(request).enter();
        if (options.has("charset")) {
            request.setCharacterEncoding(options.text("charset", ""));
        }
        response.setContentType("text/plain;charset=utf-8");
        if (options.has("listener")) {
            AsyncContext async = request.startAsync();
            ServletInputStream in = async.getRequest().getInputStream();
            in.setReadListener(new Listener(async, in, new ByteArrayOutputStream()));
            return;
        }
        List<String> lines = new ArrayList<>();
        for (String way : options.all("read")) {
            lines.add(way + ": " + read(way, request));
        }
        response.getWriter().print(String.join("\n", lines));
    }

    private static String read(String way, HttpServletRequest request) throws IOException, ServletException {
        return switch (way) {
            case "bytes" -> describe(request.getInputStream());
            case "reader" -> {
                StringWriter text = new StringWriter();
                request.getReader().transferTo(text);
                yield describe(text.toString());
            }
            case "parameters" -> parameters(request);
            case "parts" -> parts(request);
            default -> throw new IllegalArgumentException("no such way to read: " + way);
        };
    }

    private static String parameters(HttpServletRequest request) {
        List<String> found = new ArrayList<>();
        new TreeMap<>(request.getParameterMap())
                .forEach((name, values) -> found.add(name + "=" + describe(request.getParameter(name)) + " of "
                        + Stream.of(values).map(BodyServlet::describe).toList()));
        return found.toString();
    }

    private static String parts(HttpServletRequest request) throws IOException, ServletException {
        List<String> found = new ArrayList<>();
        for (Part part : request.getParts()) {
            try (InputStream in = part.getInputStream()) {
                found.add(part.getName() + " " + part.getSubmittedFileName() + " " + part.getContentType() + " "
                        + part.getSize() + " " + part.getHeader("content-disposition") + " " + describe(in));
            }
        }
        return found.toString();
    }

    private static String describe(InputStream in) throws IOException {
        return describe(new String(in.readAllBytes(), ISO_8859_1));
    }

    private static String describe(String text) {
        return text.length() <= SHOWN
                ? text
                : text.substring(0, SHOWN) + "… " + text.length() + " with the hash " + text.hashCode();
    }

    private record Listener(AsyncContext async, ServletInputStream in, ByteArrayOutputStream got)
            implements ReadListener {

        @Override
        public void onDataAvailable() throws IOException {
            byte[] buffer = new byte[4096];
            while (!in.isFinished() && in.isReady()) {
                int length = in.read(buffer);
                if (length < 0) {
                    return;
                }
                got.write(buffer, 0, length);
            }
        }

        @Override
        public void onAllDataRead() throws IOException {
            async.getResponse().getWriter().print("listener: " + describe(got.toString(ISO_8859_1)));
            async.complete();
        }

        @Override
        public void onError(Throwable failure) {
            async.getRequest().getServletContext().log("The listener failed", failure);
            async.complete();
        }
    }
}
