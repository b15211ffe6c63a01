package dev.weir.shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** The shop's one layout. */
final class Page {
    private static final String LAYOUT = """
            <!doctype html>
            <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <title>%2$s</title><base href="%1$s/">
            <style>body{font:1rem/1.5 system-ui,sans-serif;max-width:40em;margin:2em auto;padding:0 1em}
            nav a{margin-right:1em}label{display:block;margin:.6em 0}</style>
            <nav><a href="./">Shop</a><a href="search">Search</a><a href="api/products">API</a>
            <a href="reports/sales">Report</a><a href="contact">Contact</a><a href="login">Sign in</a></nav>
            <h1>%2$s</h1>
            %3$s
            """;

    private Page() {}

    static void send(HttpServletRequest request, HttpServletResponse response, String title, String html)
            throws IOException {
        response.setContentType("text/html;charset=utf-8");
        response.getWriter().write(LAYOUT.formatted(request.getServletContext().getContextPath(), title, html));
    }

    static String list(List<Product> products) {
        return products.stream()
                .map(product -> "<li>" + product.name() + ", " + product.price())
                .collect(Collectors.joining("\n", "<ul>", "</ul>"));
    }
}
