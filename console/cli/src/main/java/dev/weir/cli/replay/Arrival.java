package dev.weir.cli.replay;

import dev.weir.cli.log.Column;
import dev.weir.cli.log.Entry;
import dev.weir.cli.log.Field;
import dev.weir.request.Completion;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A logged request, with what its line tells of its sender and its end.
 *
 * @param locationLogged whether the log tells where a redirect leads
 */
record Arrival(long time, Entry entry, Request request, boolean locationLogged) implements Identity, Completion {
    /** What nginx logs when the client gives up. */
    private static final int CLIENT_LEFT = 499;

    /** Lets a rule that goes by the status alone see a redirect. */
    private static final String SOMEWHERE = "/-";

    /** Apache and nginx also log a name whose password was wrong. */
    @Override
    public @Nullable String user() {
        return entry.status() == 401 ? null : entry.get(Field.USER);
    }

    @Override
    public boolean hasRole(String role) {
        return false;
    }

    @Override
    public @Nullable String session() {
        return entry.get(Field.SESSION);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return entry.get(new Column(Field.ATTRIBUTE, name));
    }

    @Override
    public int status() {
        return entry.status();
    }

    @Override
    public List<String> headers(String name) {
        Column column = new Column(Field.RESPONSE_HEADER, name);
        String value =
                !locationLogged && column.equals(Coverage.LOCATION) ? request.base() + SOMEWHERE : entry.get(column);
        return value == null ? List.of() : List.of(value);
    }

    @Override
    public boolean failed() {
        return entry.status() == CLIENT_LEFT;
    }

    @Override
    public boolean formLoginSucceeded() {
        return false;
    }
}
