package dev.weir.rule;

import dev.weir.address.Address;
import dev.weir.address.Client;
import dev.weir.body.Fields;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a request so far. A rule is only asked once all that it needs is here. */
public final class Caller {
    private final Request request;
    private final Client client;
    private @Nullable Identity identity;
    private @Nullable Fields fields;

    public Caller(Request request, Client client) {
        this.request = request;
        this.client = client;
    }

    public Request request() {
        return request;
    }

    public Address address() {
        return client.address();
    }

    /** The value of the key part {@code ip}. */
    public String countedAs(int v6Prefix) {
        return client.countedAs(v6Prefix);
    }

    public Identity identity() {
        return Objects.requireNonNull(identity, "not yet authenticated");
    }

    public boolean isIdentified() {
        return identity != null;
    }

    public void identify(Identity identity) {
        this.identity = identity;
    }

    /** Those of the query alone, unless the body has been read. */
    public Fields fields() {
        return fields == null ? Fields.ofQuery(request) : fields;
    }

    public boolean hasAllFields() {
        return fields != null || !request.hasBody();
    }

    public void read(Fields fields) {
        this.fields = fields;
    }
}
