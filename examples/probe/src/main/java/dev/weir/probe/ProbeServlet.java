package dev.weir.probe;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.security.Principal;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Does what the query {@code do=ACTION} says. Without one, it answers with the path that it was reached by. */
public final class ProbeServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final String TARGET = "/probe/target";

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        response.setContentType("text/plain;charset=utf-8");
        // Not getParameter, which would consume a form's body.
        String query = request.getDispatcherType() == DispatcherType.REQUEST ? request.getQueryString() : null;
        String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
        switch (Objects.requireNonNullElse(query, "")) {
            case "do=forward" -> request.getRequestDispatcher(TARGET).forward(request, response);
            case "do=include" -> request.getRequestDispatcher(TARGET).include(request, response);
            case "do=dispatch" -> request.startAsync().dispatch(TARGET);
            case "do=async" -> answerLater(request.startAsync());
            case "do=error" -> response.sendError(HttpServletResponse.SC_CONFLICT);
            case "do=throw" -> throw new UnsupportedOperationException("as the test asked");
            case "do=session" -> response.getWriter().print(request.getSession().getId());
            case "do=method" -> response.getWriter().print(request.getMethod());
            case "do=classes" -> response.getWriter().print(request.getClass() + " " + response.getClass());
            case "do=user" -> response.getWriter().print(nameOf(request.getUserPrincipal()));
            case "do=checksum" -> response.getWriter().print(checksum(request));
            case "do=echo" ->
                response.getOutputStream().write(request.getInputStream().readAllBytes());
            case "do=resource" -> response.getWriter().print(canSee(request.getHeader("X-Probe-Resource")));
            default -> response.getWriter().print(path);
        }
    }

    private static String nameOf(Principal user) {
        return user == null ? "nobody" : user.getName();
    }

    private boolean canSee(String resource) {
        return getServletContext().getClassLoader().getResource(resource) != null;
    }

    private static String checksum(HttpServletRequest request) throws IOException {
        CheckedInputStream body = new CheckedInputStream(request.getInputStream(), new CRC32());
        return body.transferTo(OutputStream.nullOutputStream()) + " "
                + body.getChecksum().getValue();
    }

    private static void answerLater(AsyncContext async) {
        Later.run(async, () -> async.getResponse().getWriter().print("later"));
    }
}
