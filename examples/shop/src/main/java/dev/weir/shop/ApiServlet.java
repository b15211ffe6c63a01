package dev.weir.shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Collectors;

public final class ApiServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Optional<String> json = resource(String.valueOf(request.getPathInfo()));
        response.setStatus(json.isPresent() ? HttpServletResponse.SC_OK : HttpServletResponse.SC_NOT_FOUND);
        response.setContentType("application/json");
        response.getWriter().println(json.orElse("{\"error\":\"not_found\"}"));
    }

    private static Optional<String> resource(String path) {
        return switch (path) {
            case "/health" -> Optional.of("{\"status\":\"up\"}");
            case "/products" ->
                Optional.of(Product.ALL.stream().map(ApiServlet::json).collect(Collectors.joining(",", "[", "]")));
            default ->
                Product.ALL.stream()
                        .filter(product -> path.equals("/products/" + product.id()))
                        .findFirst()
                        .map(ApiServlet::json);
        };
    }

    private static String json(Product product) {
        return "{\"id\":" + product.id() + ",\"name\":\"" + product.name() + "\",\"price\":" + product.price() + "}";
    }
}
