package dev.weir.store.shared;

import java.util.List;

/**
 * What was read from one of the boards on which a namespace's nodes leave notices for each other.
 *
 * @param version that of the last post, or 0 if the board is bare
 * @param notices all that haven't expired, or none if the reader knew this version
 */
public record Board(long version, List<Notice> notices) {}
