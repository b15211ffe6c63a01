package dev.weir.shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

public final class ContactServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final String FORM = """
            <form method=post><label>E-mail <input name=email type=email required></label>
            <label>Message <textarea name=message required></textarea></label>
            <input name=website hidden autocomplete=off><button>Send</button></form>""";

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Page.send(request, response, "Contact", FORM);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String message = request.getParameter("message");
        if (message == null || message.isBlank()) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            Page.send(request, response, "Contact", "<p>Please write a message.</p>" + FORM);
        } else {
            Page.send(request, response, "Thank you", "<p>A real shop would now send your message.</p>");
        }
    }
}
