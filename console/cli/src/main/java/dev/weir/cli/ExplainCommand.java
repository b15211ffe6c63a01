package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.address.Address;
import dev.weir.cli.explain.Explainer;
import dev.weir.cli.explain.Explanation;
import dev.weir.cli.explain.Question;
import dev.weir.cli.rules.Loading;
import dev.weir.cli.text.Urls;
import dev.weir.request.PlainRequest;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = {
            "Shows which rules and keys a request meets.",
            "Nothing is sent. Keys are written as in the logs, so secrets appear as digests."
        },
        footer = "%nExample:%n  weir explain weir.yaml POST /login --address 203.0.113.7 -F email=bob@example.com")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli fills the fields
final class ExplainCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    private Path file;

    @Parameters(index = "1", paramLabel = "METHOD", description = "Such as GET.")
    private String method;

    @Parameters(index = "2", paramLabel = "URL", description = "A whole URL, or a path with its query.")
    private String url;

    @Option(
            names = {"-a", "--address"},
            paramLabel = "IP",
            description = "The connection's peer (default: ${DEFAULT-VALUE}).")
    private String address = "203.0.113.1";

    @Option(
            names = {"-H", "--header"},
            paramLabel = "'NAME: VALUE'",
            description = "A header, such as a Cookie. Repeatable.")
    private List<String> headers = new ArrayList<>();

    @Option(
            names = {"-F", "--field"},
            paramLabel = "NAME=VALUE",
            description = "A field of a submitted form. Repeatable.")
    private List<String> fields = new ArrayList<>();

    @Option(
            names = {"-d", "--data"},
            paramLabel = "BODY",
            description = "The whole body: JSON, or an encoded form.")
    private @Nullable String data;

    @Option(
            names = {"-u", "--user"},
            paramLabel = "NAME",
            description = "The authenticated user.")
    private @Nullable String user;

    @Option(
            names = {"-r", "--role"},
            paramLabel = "ROLE",
            split = ",",
            description = "A role of the user. Repeatable.")
    private List<String> roles = new ArrayList<>();

    @Option(names = "--session", paramLabel = "ID", description = "A session that the server knows.")
    private @Nullable String session;

    @Option(names = "--attribute", paramLabel = "NAME=VALUE", description = "A request attribute. Repeatable.")
    private Map<String, String> attributes = new HashMap<>();

    @Mixin
    private ContextPath base;

    @Mixin
    private Output output;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        require(roles.isEmpty() || user != null, "--role needs a --user");
        Question question = new Question(request(), user, roles, session, attributes);
        Explanation explanation = new Explainer(Loading.read(file).rules(), question).explain();
        output.print(explanation, explanation::print);
        return explanation.answer().admitted() ? ExitCode.OK : ExitCode.FOUND;
    }

    private PlainRequest request() {
        require(method.matches("[A-Za-z-]+"), "the METHOD, such as GET, comes before the URL");
        require(Address.parse(address) != null, "--address takes an IP address, not a name or a network");
        PlainRequest request = target().withRemoteAddress(address);
        require(request.enter(base.path()), "the URL is outside --base, so the filter never sees it");
        for (String header : headers) {
            require(header.matches("(?s)[\\w.-]+:.*"), "write a header as 'NAME: VALUE'");
            String[] parts = header.split(":", 2);
            request.withHeader(parts[0], parts[1].strip());
            if (parts[0].equalsIgnoreCase("Host")) {
                request.withHost(parts[1].strip());
            }
        }
        require(data == null || fields.isEmpty(), "give the body with --field or with --data, not with both");
        String body = data != null ? data : fields.stream().map(this::encoded).collect(Collectors.joining("&"));
        if (!body.isEmpty()) {
            byte[] bytes = body.getBytes(UTF_8);
            request.withBody(bytes).withHeader("Content-Length", Integer.toString(bytes.length));
            if (request.header("Content-Type") == null) {
                boolean json = body.matches("(?s)\\s*[{\\[].*");
                request.withHeader("Content-Type", json ? "application/json" : "application/x-www-form-urlencoded");
            }
        }
        return request;
    }

    /** Takes a URL as it is pasted from a browser, which hides the scheme and doesn't send the fragment. */
    private PlainRequest target() {
        boolean bareHost = url.matches("([\\w-]+(\\.[\\w-]+)+|localhost)(:\\d+)?(/.*)?");
        try {
            return PlainRequest.of(
                    method.toUpperCase(Locale.ROOT),
                    Urls.encoded((bareHost ? "http://" : "") + url.replaceFirst("#.*", "")));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "a container would reject this URL: " + e.getMessage());
        }
    }

    private String encoded(String field) {
        require(field.indexOf('=') > 0, "write a field as NAME=VALUE");
        String[] parts = field.split("=", 2);
        return URLEncoder.encode(parts[0], UTF_8) + "=" + URLEncoder.encode(parts[1], UTF_8);
    }

    private void require(boolean holds, String message) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
