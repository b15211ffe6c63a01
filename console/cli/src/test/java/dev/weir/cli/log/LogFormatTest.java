package dev.weir.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.request.Request;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogFormatTest {
    private static final Column AGENT = new Column(Field.HEADER, "User-Agent");
    private static final String COMBINED = "%h %l %u %t \"%r\" %s %b \"%{Referer}i\" \"%{User-Agent}i\" %D";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);

    private static LogFormat format(String pattern, String line) {
        return new Formats(pattern, ZoneOffset.ofHours(2))
                .forSample(List.of(line))
                .get(0);
    }

    private static void assertIsTheRequest(Entry entry, String start) {
        assertThat(Instant.EPOCH.plus(entry.start(), ChronoUnit.MICROS)).isEqualTo("2026-09-04T10:00:" + start + "Z");
        assertThat(entry.request(null))
                .extracting(Request::remoteAddress, Request::method, Request::path, Request::query)
                .containsExactly("192.0.2.1", "GET", "/a b", "q=1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '^', quoteCharacter = '`', textBlock = """
            common         # 192.0.2.1 - - [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" 200 -
            common         # 192.0.2.1 - J Doe [04/Sept/2026:12:00:05 +0200] "GET /a%20b?q=1" 200 5 1234
            combined       # 192.0.2.1 - "" [04/Sep/2026:03:00:05 -0700] "GET http://h/a%20b?q=1 HTTP/2.0" 200 5 "-" "a \\"b\\""
            combined       # 192.0.2.1 - - [04/Sep/2026:10:00:05 +0000]  "GET /a%20b?q=1 HTTP/1.1" 200 5 "-" "x" "id=7"
            main           # 192.0.2.1 - - [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" 200 5 "-" "x" "a, ::1"
            vhost_combined # example.com:443 192.0.2.1 - - [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" 200 5 "-" "x"
            vhost_common   # 10.0.0.1:80 192.0.2.1 - - [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" 200 5
            """)
    void detectsStandardFormats(String name, String line) throws Unreadable {
        assertThat(format(null, line).name()).isEqualTo(name);
        assertIsTheRequest(format(null, line).read(line), "05");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '^', quoteCharacter = '`', textBlock = """
            05     # 1500   # %h %t \\"%r\\" %>s %D # 192.0.2.1 [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" 200 1500
            05     # 7000   # %a %t &quot;%r&quot; %{ms}T # 192.0.2.1 [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" 7
            05     # 0      # %{X-Forwarded-For}i %t %r 100%% # 10.1.1.1, 192.0.2.1 [04/Sep/2026:10:00:05 +0000] GET /a%20b?q=1 HTTP/1.1 100%
            05.250 # 0      # %{yyyy-MM-dd HH:mm:ss.SSS}t %h %m %U%q # 2026-09-04 12:00:05.250 192.0.2.1 GET /a%20b?q=1
            05.250 # 0      # [%{%F %T}t.%{msec_frac}t] %h %m "%U" %q %s # [2026-09-04 12:00:05.250] 192.0.2.1 GET "/a b" ?q=1 200
            05     # 0      # %{client}a %{yyyy-MM-dd HH:mm:ss|UTC}t "%r" # 192.0.2.1 [2026-09-04 10:00:05] "GET /a%20b?q=1 HTTP/1.1"
            04.500 # 500000 # %h|%{end:msec}t|%r|%{ns}T # 192.0.2.1|1788516005000|GET /a%20b?q=1 HTTP/1.1|500000000
            03     # 1750000 # $remote_addr [$time_local] "$request" rt=$request_time # 192.0.2.1 [04/Sep/2026:10:00:05 +0000] "GET /a%20b?q=1 HTTP/1.1" rt=1.750
            04.373 # 750000 # $msec ${remote_addr} $upstream_addr $request_method $request_uri $request_time # 1788516005.123 192.0.2.1 a:1, b:2 GET /a%20b?q=1 0.750
            05     # 0      # {"t":"$time_iso8601","ip":"$remote_addr","r":"$request"} # {"t":"2026-09-04T11:00:05+01:00","ip":"192.0.2.1","r":"GET /a%20b?q=1 HTTP/1.1"}
            """)
    void readsCustomPatterns(String start, long duration, String pattern, String line) throws Unreadable {
        Entry entry = format(pattern, line).read(line);
        assertIsTheRequest(entry, start);
        assertThat(entry.duration()).isEqualTo(duration);
    }

    @ParameterizedTest
    @ValueSource(strings = {"apache", "%t %r", "%h %r", "%h %t %m", "%h%t %r", "%h %{%Q}t %r", "%h %t %r %{h}T"})
    void refusesAPatternThatCannotWork(String pattern) {
        assertThatIllegalArgumentException().isThrownBy(() -> format(pattern, ""));
    }

    @Test
    void readsBackWhatAServerEscaped() throws Unreadable {
        Random random = new Random(5);
        LogFormat format = format(COMBINED, "");
        long time = 1_790_000_000;
        for (int i = 0; i < 5000; i++) {
            time += random.nextInt(600) - 290;
            String user = "u" + text(random).replace('[', '(');
            String agent = "a" + text(random);
            int style = random.nextInt(3);
            Entry entry = format.read("::1 - %s [%s] \"GET /?%s HTTP/1.1\" 404 - \"%s\" \"%s\" %d"
                    .formatted(
                            escaped(user, style),
                            TIME.format(Instant.ofEpochSecond(time).atOffset(ZoneOffset.ofHours(i / 50 % 3 - 1))),
                            escaped(agent, style),
                            escaped(user, style),
                            escaped(agent, style),
                            i));
            assertThat(List.of(
                            entry.get(Field.USER),
                            entry.get(AGENT),
                            entry.request(null).query()))
                    .containsExactly(user, agent, agent);
            assertThat(List.of(entry.start(), entry.duration(), (long) entry.status()))
                    .containsExactly(time * 1_000_000, (long) i, 404L);
        }
    }

    private static String text(Random random) {
        String alphabet = "\"\"\\\\  []-xu0a\t\n\033é€";
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(9), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
        return text.toString();
    }

    /** As nginx, Apache or Tomcat does. */
    private static String escaped(String text, int style) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= ' ' && c < 127 && c != '"' && c != '\\') {
                escaped.append(c);
            } else if (style > 0 && (c == '"' || c == '\\' || c == '\n')) {
                escaped.append('\\').append(c == '\n' ? 'n' : c);
            } else if (style == 2) {
                escaped.append("\\u%04x".formatted((int) c));
            } else {
                for (byte b : String.valueOf(c).getBytes(UTF_8)) {
                    escaped.append("\\x%02X".formatted(b));
                }
            }
        }
        return escaped.toString();
    }

    /** A format that has read other lines must also agree with a fresh one, since it remembers the last time. */
    @Test
    void aDamagedLineIsReadOrRefusedAndLeavesNoTrace() {
        String[][] samples = {
            {
                COMBINED,
                "192.0.2.1 - bob [04/Sep/2026:10:20:05 +0000] \"GET /a%20b?q HTTP/1.1\" 200 5 \"-\" \"x\\x41\" 12"
            },
            {"$msec $remote_addr $request_method $uri $args $request_time", "1788516005.123 ::1 GET /a q=1 0.750"},
            {"%{%F %T}t.%{usec_frac}t %{X-Real-IP}i %r", "2026-09-04 12:00:05.250000 192.0.2.1 GET / HTTP/1.1"}
        };
        String alphabet = "\"\\ []:/.,%-+09x\0é٣\ud800";
        Random random = new Random(9);
        for (String[] sample : samples) {
            LogFormat used = format(sample[0], "");
            int readable = 0;
            for (int i = 0; i < 5000; i++) {
                StringBuilder line = new StringBuilder(sample[1]);
                for (int edits = random.nextInt(4); edits > 0 && !line.isEmpty(); edits--) {
                    int at = random.nextInt(line.length());
                    String piece = String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
                    line.replace(
                            at,
                            at + List.of(0, 1, 1, 1, 3, 99).get(random.nextInt(6)),
                            piece.repeat(List.of(0, 1, 1, 1, 20).get(random.nextInt(5))));
                }
                String outcome = outcome(used, line.toString());
                readable += outcome.isEmpty() ? 0 : 1;
                assertThat(outcome)
                        .as("%s", line)
                        .isEqualTo(outcome(new LogFormat("", sample[0], ZoneOffset.ofHours(2)), line.toString()));
            }
            assertThat(readable).isBetween(1300, 4000);
        }
    }

    private static String outcome(LogFormat format, String line) {
        try {
            Entry entry = format.read(line);
            Request request = entry.request(null);
            return entry.start() + " " + entry.duration() + " " + entry.get(AGENT)
                    + (request == null ? "" : request.path());
        } catch (Unreadable e) {
            return "";
        }
    }
}
