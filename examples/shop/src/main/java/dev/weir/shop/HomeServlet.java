package dev.weir.shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

public final class HomeServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String greeting = request.getUserPrincipal() == null ? "" : "<p>You are signed in.</p>";
        Page.send(request, response, "Demo shop", greeting + Page.list(Product.ALL));
    }
}
