package dev.weir.rule;

import dev.weir.request.Completion;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a response sends the client, with the path relative to where Weir is installed. */
record Redirect(String path, @Nullable String query) {

    /** Null if it is no redirect, can't be read, or leaves {@code base}. */
    static @Nullable Redirect of(Completion completion, String base, String from) {
        List<String> locations = completion.headers("Location");
        if (locations.isEmpty() || completion.status() / 100 != 3) {
            return null;
        }
        // Applications put nearly anything in a query, and it is no reason to miss the path.
        String[] parts = locations.get(0).replaceFirst("#.*", "").split("\\?", 2);
        try {
            String target = parts[0].isEmpty()
                    ? base + from
                    : new URI(null, null, base + from, null)
                            .resolve(new URI(parts[0].replaceAll(";[^/]*", "")))
                            .getPath();
            return target == null || !(target + "/").startsWith(base + "/")
                    ? null
                    : new Redirect(target.substring(base.length()), parts.length > 1 ? parts[1] : null);
        } catch (URISyntaxException e) {
            return null;
        }
    }

    boolean leadsBackTo(String from) {
        return (path + "/").replaceAll("/+", "/").equals((from + "/").replaceAll("/+", "/"));
    }
}
