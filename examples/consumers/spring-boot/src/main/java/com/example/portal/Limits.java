package com.example.portal;

import dev.weir.filter.WeirFilter;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Weir on both sides of Spring Security, which answers logins by itself and is the one that finds the user. */
@Configuration
class Limits {
    private static final int SPRING_SECURITY = -100;

    @Bean
    FilterRegistrationBean<WeirFilter> weirInFront() {
        return weir("weir-front", SPRING_SECURITY - 1);
    }

    @Bean
    FilterRegistrationBean<WeirFilter> weirForUsers() {
        return weir("weir-users", SPRING_SECURITY + 1);
    }

    private static FilterRegistrationBean<WeirFilter> weir(String name, int order) {
        var registration = new FilterRegistrationBean<>(new WeirFilter());
        registration.setName(name);
        registration.addInitParameter("config", "classpath:" + name + ".yaml");
        registration.setOrder(order);
        return registration;
    }
}
