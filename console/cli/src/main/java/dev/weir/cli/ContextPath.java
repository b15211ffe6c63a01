package dev.weir.cli;

import picocli.CommandLine.Option;

/** The option for rules that a filter runs, whose paths start within one application. */
final class ContextPath {
    @Option(
            names = "--base",
            paramLabel = "PATH",
            description = "The application's context path, such as /shop, if the rules are for the filter.")
    private String base = "";

    /** With a slash in front and none behind, or empty for the root. */
    String path() {
        return ("/" + base).replaceAll("/+", "/").replaceFirst("/$", "");
    }
}
