package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void findsNothingInTheReadyFiles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../../examples/rules"))) {
            List<Path> all = Stream.concat(
                            files, Stream.of(Path.of("../../examples/shop/src/main/webapp/WEB-INF/weir.yaml")))
                    .toList();
            assertThat(all)
                    .hasSizeGreaterThan(5)
                    .allSatisfy(file -> assertThat(Run.of("", "check", "--json", file.toString())
                                    .each("findings", "message"))
                            .isEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource({"field:email, true", "header:Authorization, true", "query:token, true", "session, false", "user, false"
    })
    void asksForASecretWhereASharedStoreWouldHoldGuessableDigests(String key, boolean asks) {
        String rules = "store: redis://store\nrules: {a: {by: '" + key + "', limit: 5/min}}\n";
        assertThat(Run.on(folder, rules, "", "check", "--json").out().contains("no-secret"))
                .isEqualTo(asks);
        assertThat(Run.on(folder, rules + "secret: s", "", "check", "--json").out())
                .doesNotContain("no-secret");
    }

    /** Each doubt, and then its nearest neighbours that are fine. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '^', quoteCharacter = '`', textBlock = """
            rotatable-key      # a: {by: 'header:X-Key', limit: 5/min}
            rotatable-key      # a: {by: 'ip + cookie:id', limit: 5/min}
            rotatable-key      # a: {by: session, concurrency: 2}
            rotatable-key      # a: {match: /api/**, by: 'query:k', limit: 5/min}, b: {match: /api/*, limit: 50/min} # shallow-route
            rotatable-key      # a: {by: 'query:k', limit: 5/min}, b: {match: GET, limit: 50/min}
            rotatable-key      # a: {by: 'query:k', limit: 5/min}, b: {limit: 50/min, mode: shadow} # shadow
                               # a: {match: [/x, /y], by: 'query:k', limit: 5/min}, b: {match: /x, limit: 9/s}, c: {match: /y, by: user, limit: 9/s}
                               # a: {match: POST /in, login: {account: 'field:u'}, success: {location: /home}}
            address-header     # a: {by: 'header:X-Forwarded-For', limit: 5/min}
            shared-key         # a: {by: global, limit: 5/min}
                               # a: {by: global, limit: 50/min}, b: {limit: 5/min}
            unreachable-limit  # a: {limit: [10/min, 5/h]}
            unreachable-limit  # a: {limit: [1/s, 100/min]}
                               # a: {limit: [2/s, 100/min]}
            unreachable-limit  # a: {limit: 10/min}, b: {match: /api/**, limit: 100/min}
            unreachable-limit  # a: {limit: 10/min}, b: {match: /api/**, by: ip + route, limit: 20/min, algorithm: token-bucket}
                               # a: {limit: 10/min}, b: {match: /api/**, limit: 100/min, cost: 20}
                               # a: {limit: 10/min}, b: {match: /api/**, by: user, limit: 100/min}
                               # a: {limit: 10/min, except: /api/big}, b: {match: /api/**, limit: 100/min}
                               # a: {limit: 10/min, algorithm: fixed-window}, b: {match: /a, limit: 15/min}
                               # a: {limit: 10/min, success: 2xx, failure: 401}, b: {match: /a, limit: 15/min}
            no-exemption       # a: {limit: 10/min}, b: {match: /health, limit: unlimited}
                               # a: {limit: 10/min, except: /health}, b: {match: /health, limit: unlimited}
            swallowed-route    # a: {match: [/b, '/api/{id}'], except: /api/**, limit: 5/min}
                               # a: {match: /api/**, except: GET /api/**, limit: 5/min}
            idle-except        # a: {match: /api/**, except: /health, limit: 5/min}
                               # a: {match: /api/**, except: '/**/*.css', limit: 5/min}
            shallow-route      # a: {match: /admin/, limit: 5/min}
                               # a: {match: /, limit: 5/min}
            login-page-counted # a: {match: /in, login: {account: 'field:u'}, success: {location: /home}}
            narrow-prefix      # a: {limit: 5/min, ipv6-prefix: 128}
            closed             # a: {match: /a, closed: true}
            """)
    void doubtsARule(ArgumentsAccessor row) {
        Run run = Run.on(folder, "trusted-proxies: none\nrules: {" + row.getString(1) + "}", "", "check", "--json");
        assertThat(run.each("findings", "code"))
                .containsExactlyInAnyOrderElementsOf(row.toList().stream()
                        .filter(cell -> cell != null && !cell.equals(row.get(1)))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '^', textBlock = """
            unstated-proxies # headers: none
            unstated-proxies # allow: 127.0.0.1
            whole-internet   # trusted-proxies: 0.0.0.0/0
            whole-internet   # trusted-proxies: none, allow: '::/0'
            whole-internet   # trusted-proxies: none, deny: 0.0.0.0/0
            denied-allow     # trusted-proxies: none, allow: 192.0.2.1, deny: 192.0.2.0/24
            shadow           # trusted-proxies: none, mode: Shadow
            idle-setting     # trusted-proxies: none, cache: {max-size: 64MB}
            idle-setting     # trusted-proxies: none, store: memory, on-failure: local
            no-secret        # trusted-proxies: none, store: 'redis://store', limiters: {sms: {limit: 1/min}}
            """)
    void doubtsAFile(String code, String settings) {
        Run run = Run.on(folder, "{" + settings + ", rules: {a: {limit: 5/min}}}", "", "check", "--json");
        assertThat(run.each("findings", "code")).containsExactly(code);
    }

    @Test
    void warningsFailOnlyIfStrict() {
        String rules = "trusted-proxies: none\nrules:\n  a:\n    limit: 5/min\n    mode: shadow\n";
        Run run = Run.on(folder, rules, "", "check");
        assertThat(run.code()).isZero();
        assertThat(run.out()).contains("weir.yaml:5: warning: rules.a.mode: shadow", "is valid: 1 rule, 1 warning.");
        assertThat(Run.on(folder, rules, "", "check", "--strict").code()).isEqualTo(1);
    }

    @Test
    void givesTheErrorThatAStartWould() {
        Run run = Run.on(folder, "rules:\n  a:\n    limt: 5/min\n", "", "check", "--json");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.at("findings.0.line")).isEqualTo(3);
        assertThat(run.at("findings.0.message")).isEqualTo("rules.a.limt: unknown setting; did you mean 'limit'?");
        assertThat(Run.on(folder, "store: {memory: {max-size: lots}}\ndeny: 192.0.2.1", "", "check")
                        .code())
                .isEqualTo(3);
        assertThat(Run.of("", "check", "absent.yaml").out()).contains("there is no such rules file");
    }

    @Test
    void misuseHasItsOwnExitCode() {
        assertThat(Run.of("").code()).isEqualTo(2);
        assertThat(Run.of("", "chek", "x").err()).contains("weir check");
        assertThat(Run.of("", "check", "--json").at("error").toString()).contains("FILE");
        assertThat(Run.of("", "replay", "--help").out()).contains("--format", "Exit codes");
    }
}
