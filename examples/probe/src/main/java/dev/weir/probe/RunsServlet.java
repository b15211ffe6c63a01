package dev.weir.probe;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** GET {@code /runs/PATH} says how many requests reached {@code /PATH}, and POST releases those held there. */
public final class RunsServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().print(Runs.of(request.getPathInfo()).count());
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        Runs.of(request.getPathInfo()).release();
    }
}
