package dev.weir.shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Like many applications, it answers a wrong password with 200 and the right one with a redirect. */
public final class LoginServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final String ACCOUNT = "demo@example.com";
    private static final String PASSWORD = "demo";
    private static final String FORM = """
            <form method=post><label>E-mail <input name=email type=email></label>
            <label>Password <input name=password type=password></label><button>Sign in</button></form>
            <p>The one account is %s, with the password %s. <a href=password-reset>Forgot it?</a></p>""".formatted(ACCOUNT, PASSWORD);

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Page.send(request, response, "Sign in", FORM);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (ACCOUNT.equalsIgnoreCase(request.getParameter("email"))
                && PASSWORD.equals(request.getParameter("password"))) {
            SignedInFilter.signIn(request, ACCOUNT);
            response.sendRedirect(request.getServletContext().getContextPath() + "/home");
        } else {
            Page.send(request, response, "Sign in", "<p>Wrong e-mail or password.</p>" + FORM);
        }
    }
}
