package dev.weir.node;

import dev.weir.report.Report;
import dev.weir.setting.RulesException;
import dev.weir.setting.Yaml;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Follows the rules file. It reads the whole file each time, since events and modification times miss a swapped
 * symlink, a network file system, or two writes in one tick.
 */
final class Reloads {
    private static final Duration INTERVAL = Duration.ofMillis(250);

    /** A change counts once so many more looks have found the same, so that a writer can finish. */
    private static final int QUIET_LOOKS = 4;

    private final Node node;
    private final Optional<Path> file;
    private volatile Report.Source state;
    private Object seen;
    private int quiet = QUIET_LOOKS;

    Reloads(Node node, Optional<Path> file) {
        this.node = node;
        this.file = file;
        seen = node.edition().text();
        state = loaded(node.edition(), 0, 0);
    }

    private static Report.Source loaded(Edition edition, long reloads, long failures) {
        return new Report.Source(edition.name(), edition.digest(), System.currentTimeMillis(), reloads, failures, "");
    }

    private static Report.Source kept(Report.Source was, long failures, String error) {
        return new Report.Source(was.file(), was.digest(), was.loaded(), was.reloads(), failures, error);
    }

    Report.Source state() {
        return state;
    }

    /** Looks at the file once, and returns when to look again. */
    synchronized Duration look() {
        Object found = read();
        if (!found.equals(seen)) {
            seen = found;
            quiet = 0;
        } else if (quiet < QUIET_LOOKS && ++quiet == QUIET_LOOKS) {
            try {
                apply(found);
            } catch (RulesException e) {
                // It has been reported.
            }
        }
        return INTERVAL;
    }

    /** Applies the file as it is now. */
    synchronized void now() {
        seen = read();
        quiet = QUIET_LOOKS;
        apply(seen);
    }

    private record Unreadable(String cause) {}

    /** The text, or why there is none. */
    private Object read() {
        try {
            return Yaml.read(file.orElseThrow(() -> new IllegalStateException("these rules did not come from a file")));
        } catch (RulesException e) {
            return new Unreadable(String.valueOf(e.getMessage()));
        }
    }

    private void apply(Object found) {
        Report.Source was = state;
        try {
            if (found instanceof Unreadable unreadable) {
                throw new RulesException(unreadable.cause());
            }
            if (found.equals(node.edition().text())) {
                state = kept(was, was.failedReloads(), "");
                return;
            }
            node.reload((String) found);
        } catch (RuntimeException e) {
            String cause = String.valueOf(e instanceof RulesException ? e.getMessage() : e)
                    .replaceAll("\\R", " ");
            state = kept(was, was.failedReloads() + 1, cause);
            node.setup.log().write(Level.ERROR, "Weir keeps its old rules: " + cause);
            throw e;
        }
        state = loaded(node.edition(), was.reloads() + 1, was.failedReloads());
        node.setup.log().write(Level.INFO, "Weir has reloaded the rules in " + was.file());
    }
}
