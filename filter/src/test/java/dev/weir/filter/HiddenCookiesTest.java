package dev.weir.filter;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.session.MapSessionRepository;
import org.springframework.session.web.http.SessionRepositoryFilter;

/** A page that comes with a cookie is its client's alone, also where an earlier filter sends that cookie later. */
class HiddenCookiesTest extends OnBothContainers {
    private final String page = "/weir/" + UUID.randomUUID();

    @BeforeParameterizedClassInvocation
    static void startServer(String container) throws Exception {
        start(container, "rules: {all: {match: /*, cache: {ttl: 1h, for: everyone}}}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void storesNoPageThatStartsASpringSession(boolean afterTheFirstByte) {
        site.serve((request, response) -> {
            if (afterTheFirstByte) {
                response.getWriter().print("token ");
            }
            String token = request.getSession().getId();
            response.getWriter().print(token);
        });
        site.earlier = springSession();

        assertEachGetsItsOwn();
    }

    @Test
    void storesOtherPagesBehindSpringSession() {
        site.serve((request, response) -> response.getWriter().print(UUID.randomUUID()));
        site.earlier = springSession();

        assertThat(site.get(page).body()).isEqualTo(site.get(page).body());
    }

    @Test
    void storesNoPageWhoseCookieIsHeldBack() {
        site.serve((request, response) -> {
            String token = UUID.randomUUID().toString();
            response.addCookie(new Cookie("token", token));
            response.getWriter().print(token);
        });
        site.earlier = (request, response, chain) -> {
            HttpServletResponse http = (HttpServletResponse) response;
            List<Cookie> held = new ArrayList<>();
            chain.doFilter(request, new HttpServletResponseWrapper(http) {
                @Override
                public void addCookie(Cookie cookie) {
                    held.add(cookie);
                }
            });
            held.forEach(http::addCookie);
        };

        assertEachGetsItsOwn();
    }

    private static SessionRepositoryFilter<?> springSession() {
        return new SessionRepositoryFilter<>(new MapSessionRepository(new ConcurrentHashMap<>()));
    }

    private void assertEachGetsItsOwn() {
        HttpResponse<String> first = site.get(page);
        HttpResponse<String> second = site.get(page);
        assertThat(second.body()).isNotEqualTo(first.body());
        assertThat(second.headers().allValues("Set-Cookie")).hasSize(1);
    }
}
