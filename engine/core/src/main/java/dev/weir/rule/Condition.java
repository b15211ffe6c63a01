package dev.weir.rule;

import dev.weir.request.Identity;
import java.util.Locale;

/** The {@code when} of a tier. It only asks what the server has established, never what the client says. */
public sealed interface Condition {

    boolean holds(Identity identity);

    Identity.Fact needs();

    /** Whether {@code other} holds whenever this does. */
    default boolean implies(Condition other) {
        return equals(other)
                || (this instanceof HasRole && other instanceof SignedIn)
                || (this instanceof AttributeIs is && other.equals(new HasAttribute(is.name())));
    }

    /**
     * Reads {@code user}, {@code role:NAME}, {@code attribute:NAME} or {@code attribute:NAME=VALUE}.
     *
     * @throws IllegalArgumentException if it is none of these
     */
    static Condition parse(String text) {
        String[] parts = text.split("\\h*:\\h*", 2);
        String kind = parts[0].toLowerCase(Locale.ROOT);
        if (parts.length == 1 && kind.equals("user")) {
            return new SignedIn();
        }
        if (parts.length == 2 && kind.equals("role") && parts[1].matches("[^|,+=]+")) {
            return new HasRole(parts[1]);
        }
        if (parts.length == 2 && kind.equals("attribute") && parts[1].matches("[^=|!]+(=[^=|][^|]*)?")) {
            String[] pair = parts[1].split("\\h*=\\h*", 2);
            return pair.length == 1 ? new HasAttribute(pair[0]) : new AttributeIs(pair[0], pair[1]);
        }
        throw new IllegalArgumentException(
                "'" + text + "' is not one condition; use user, role:NAME, attribute:NAME or attribute:NAME=VALUE");
    }

    record SignedIn() implements Condition {
        @Override
        public boolean holds(Identity identity) {
            return identity.user() != null;
        }

        @Override
        public Identity.Fact needs() {
            return Identity.Fact.USER;
        }
    }

    record HasRole(String role) implements Condition {
        @Override
        public boolean holds(Identity identity) {
            return identity.hasRole(role);
        }

        @Override
        public Identity.Fact needs() {
            return Identity.Fact.USER;
        }
    }

    record HasAttribute(String name) implements Condition {
        @Override
        public boolean holds(Identity identity) {
            return identity.attribute(name) != null;
        }

        @Override
        public Identity.Fact needs() {
            return Identity.Fact.ATTRIBUTE;
        }
    }

    record AttributeIs(String name, String value) implements Condition {
        @Override
        public boolean holds(Identity identity) {
            Object attribute = identity.attribute(name);
            return attribute != null && attribute.toString().equals(value);
        }

        @Override
        public Identity.Fact needs() {
            return Identity.Fact.ATTRIBUTE;
        }
    }
}
