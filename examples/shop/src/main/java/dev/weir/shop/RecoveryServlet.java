package dev.weir.shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The ways back into an account: a reset link by e-mail, or a code by text message. The demo sends neither. */
public final class RecoveryServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final String CODE = "123456";
    private static final String FORMS = """
            <form method=post action=password-reset><label>E-mail <input name=email type=email required></label>
            <button>Send a link</button></form>
            <form method=post action=code/send><label>Phone <input name=phone type=tel required></label>
            <label>Code <input name=code></label>
            <button>Send a code</button> <button formaction=code/check>Check it</button></form>""";

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Page.send(request, response, "Forgot your password?", FORMS);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getServletPath();
        if (path.equals("/code/check") && CODE.equals(request.getParameter("code"))) {
            response.sendRedirect(request.getServletContext().getContextPath() + "/home");
            return;
        }
        String news = switch (path) {
            case "/code/check" -> "That code is wrong.";
            case "/code/send" -> "A real shop would now text you the code " + CODE + ".";
            default -> "A real shop would now mail you a link.";
        };
        Page.send(request, response, "Forgot your password?", "<p>" + news + "</p>" + FORMS);
    }
}
