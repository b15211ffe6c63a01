package dev.weir.shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

public final class SearchServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final String FORM = "<form><input name=q aria-label=Search> <button>Search</button></form>";

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String query = Objects.requireNonNullElse(request.getParameter("q"), "").toLowerCase(Locale.ROOT);
        List<Product> found = Product.ALL.stream()
                .filter(product -> product.name().toLowerCase(Locale.ROOT).contains(query))
                .toList();
        Page.send(request, response, "Search", FORM + (found.isEmpty() ? "<p>Nothing found.</p>" : Page.list(found)));
    }
}
