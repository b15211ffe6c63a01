package com.example.portal;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

/** A form login, and three accounts that share the password in {@code portal.password}. */
@Configuration
class Security {

    @Bean
    SecurityFilterChain formLogin(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                // Always to /home, which is how the login rule tells a success.
                .formLogin(form -> form.defaultSuccessUrl("/home", true))
                .build();
    }

    @Bean
    UserDetailsService users(@Value("${portal.password}") String password) {
        String hash = PasswordEncoderFactories.createDelegatingPasswordEncoder().encode(password);
        return new InMemoryUserDetailsManager(
                User.withUsername("free").password(hash).roles("USER").build(),
                User.withUsername("trial").password(hash).roles("USER").build(),
                User.withUsername("pro").password(hash).roles("USER", "PRO").build());
    }
}
