package com.example.portal;

import java.security.Principal;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Two pages for users who have signed in. */
@SpringBootApplication
@RestController
public class Portal {

    public static void main(String[] arguments) {
        SpringApplication.run(Portal.class, arguments);
    }

    @GetMapping(path = "/home", produces = MediaType.TEXT_PLAIN_VALUE)
    String home(Principal user) {
        return "Hello, " + user.getName();
    }

    @GetMapping(path = "/reports", produces = MediaType.TEXT_PLAIN_VALUE)
    String reports(Principal user) {
        return "The reports of " + user.getName();
    }
}
