package dev.weir.cache;

import dev.weir.request.Header;
import java.util.List;

/**
 * Changes to a response's headers. Headers that neither list names stay as they are.
 *
 * @param set to be applied first, each replacing all lines of its name
 * @param add to be applied next, each as one more line
 */
public record Edits(List<Header> set, List<Header> add) implements Capture.Step {}
