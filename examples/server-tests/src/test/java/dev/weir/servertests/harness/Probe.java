package dev.weir.servertests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The probe application, for each name of the servlet API. */
public enum Probe {
    JAKARTA(""),
    JAVAX("-javax");

    /** Whom a server's realm {@code probe} must know, with their roles. */
    public static final Map<String, String> USERS =
            Map.of("ann", "member", "bob", "member", "gail", "member,gold", "198.51.100.77", "member");

    public static final String PASSWORD = "open-sesame";

    /** Mapped for every dispatch, which is the hardest case for charging once. */
    private static final String FILTER = """
            <filter>
              <filter-name>weir</filter-name>
              <filter-class>dev.weir.filter.WeirFilter</filter-class>
              <async-supported>true</async-supported>
            </filter>
            <filter-mapping>
              <filter-name>weir</filter-name>
              <url-pattern>/*</url-pattern>
              <dispatcher>REQUEST</dispatcher>
              <dispatcher>FORWARD</dispatcher>
              <dispatcher>INCLUDE</dispatcher>
              <dispatcher>ASYNC</dispatcher>
              <dispatcher>ERROR</dispatcher>
            </filter-mapping>
            """;

    private final String suffix;

    Probe(String suffix) {
        this.suffix = suffix;
    }

    /** Deploys what the contract needs: at the root with BASIC authentication, and at /form with FORM. */
    public List<Path> deploy(Path webapps) throws IOException {
        return List.of(unpack(webapps.resolve("ROOT")), unpackWithForm(webapps.resolve("form")));
    }

    public Path unpackWithForm(Path application) throws IOException {
        Build.edit(unpack(application).resolve("WEB-INF/web.xml"), "BASIC", "FORM");
        return application;
    }

    /** Deploys the same applications, each with the filter and these rules. */
    public void deployWithFilter(Path webapps, String rules) throws IOException {
        for (Path application : deploy(webapps)) {
            addFilter(application, rules);
        }
    }

    public Path unpack(Path application) throws IOException {
        Build.unzip("examples/probe/target/probe" + suffix + ".war", application);
        return application;
    }

    public void addFilter(Path application, String rules) throws IOException {
        // The rules come first, so that a zip that would overwrite them fails.
        Files.writeString(application.resolve("WEB-INF/weir.yaml"), rules);
        Build.unzip("filter/target/weir-filter" + suffix + ".zip", application);
        Build.edit(application.resolve("WEB-INF/web.xml"), "<!-- more filters -->", FILTER);
    }
}
