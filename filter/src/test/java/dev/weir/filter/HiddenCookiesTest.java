package dev.weir.filter;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import jakarta.servlet.http.HttpSession;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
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
        start(container, """
                rules:
                  own: {match: /own/*, cache: {ttl: 1h, for: session}}
                  all: {match: /*, cache: {ttl: 1h, for: everyone}}""");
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void storesNoAsyncPageThatStartsASpringSession(boolean byAnEarlierFilter) {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.startAsync(request, response).dispatch();
            } else {
                Object token = byAnEarlierFilter
                        ? request.getAttribute("token")
                        : request.getSession().getId();
                response.getWriter().print(token);
            }
        });
        Filter sessions = springSession();
        site.earlier = (request, response, chain) -> sessions.doFilter(request, response, (in, out) -> {
            if (byAnEarlierFilter) {
                in.setAttribute("token", ((HttpServletRequest) in).getSession().getId());
            }
            chain.doFilter(in, out);
        });

        assertThat(site.get(page).body()).isNotEqualTo(site.get(page).body());
    }

    @Test
    void storesThePageOfASpringSessionThatBeganEarlier() {
        site.serve((request, response) ->
                response.getWriter().print(request.getSession().getId() + UUID.randomUUID()));
        site.earlier = springSession();
        String cookie =
                site.get(page).headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
        HttpRequest.Builder own = site.request("/weir/own/page").header("Cookie", cookie);

        assertThat(site.send(own).body()).isEqualTo(site.send(own).body());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void servesAPageThoughSessionsCannotBeLookedUp(boolean onlyOutsideTheFilter) {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.startAsync(request, response).dispatch();
            } else {
                response.getWriter().print(UUID.randomUUID());
            }
        });
        site.earlier = (request, response, chain) -> {
            AtomicBoolean works = new AtomicBoolean(onlyOutsideTheFilter);
            chain.doFilter(
                    new HttpServletRequestWrapper((HttpServletRequest) request) {
                        @Override
                        public HttpSession getSession(boolean create) {
                            if (!works.get()) {
                                throw new UnsupportedOperationException("no session store");
                            }
                            return super.getSession(create);
                        }
                    },
                    response);
            works.set(false);
        };

        HttpResponse<String> first = site.get(page);

        assertThat(first.statusCode()).isEqualTo(200);
        assertThat(site.get(page).body().equals(first.body())).isEqualTo(onlyOutsideTheFilter);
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
