package dev.weir.setting;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file that settings come from, and the environment that their {@code ${NAME}}s refer to. */
record Source(String name, Function<String, @Nullable String> environment) {
    private static final int END = 400;
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_]\\w*)(?::-([^}]*))?})?");

    /** Substitutes within one value, after parsing, so that a variable's text can never become YAML. */
    String substitute(String text) {
        return VARIABLE.matcher(text).replaceAll(found -> {
            if (found.group().equals("$${")) {
                return Matcher.quoteReplacement("${");
            }
            String variable = found.group(1);
            if (variable == null) {
                throw new IllegalArgumentException("write a variable as ${NAME} or ${NAME:-default}, or $${ for ${");
            }
            String value = environment.apply(variable);
            if (value == null || value.isEmpty()) {
                value = found.group(2);
            }
            if (value == null) {
                throw new IllegalArgumentException("the environment variable " + variable
                        + " is not set; set it, or write ${" + variable + ":-default}");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    RulesException error(int line, String cause) {
        // A cause may quote a very long value, between the setting's name and the advice.
        String ends = cause.length() <= 2 * END
                ? cause
                : cause.substring(0, END) + "..." + cause.substring(cause.length() - END);
        return new RulesException(name + ":" + line + ": " + ends.replaceAll("\\s*\\R\\s*", " "));
    }
}
