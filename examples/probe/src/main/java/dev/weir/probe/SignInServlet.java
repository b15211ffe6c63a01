package dev.weir.probe;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * An application's own login, at which every account has the password {@code open-sesame}. It shows the outcome in the
 * way that the option {@code by} names: {@code location}, {@code attribute} or {@code status}.
 */
public final class SignInServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Options options = Options.of(request);
        Runs runs = Runs.of(request);
        runs.enter();
        runs.pass(options);
        if (options.has("solved")) {
            request.setAttribute("dev.weir.challenge.passed", true);
        }
        response.setHeader("X-Probe-Challenged", Boolean.toString(request.getAttribute("dev.weir.challenge") != null));
        boolean right = "open-sesame".equals(request.getParameter("password"));
        if (options.has("async")) {
            AsyncContext async = request.startAsync();
            Later.run(async, () -> answer(options, right, request, response));
        } else {
            answer(options, right, request, response);
        }
    }

    private static void answer(Options options, boolean right, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        switch (options.text("by", "location")) {
            case "attribute" -> request.setAttribute("probe.signedIn", right);
            case "status" -> response.setStatus(right ? HttpServletResponse.SC_OK : HttpServletResponse.SC_FORBIDDEN);
            default -> {
                if (right) {
                    response.sendRedirect("/probe/home");
                }
            }
        }
        if (options.has("throw")) {
            throw new UnsupportedOperationException("as the test asked");
        }
    }
}
