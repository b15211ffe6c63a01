package dev.weir.match;

import java.util.ArrayList;
import java.util.List;

/** Splits paths. Empty segments don't count, so repeated and trailing slashes make no difference. */
final class Segments {
    private Segments() {}

    static List<String> of(String path) {
        List<String> segments = new ArrayList<>(4);
        for (int start = 0; start < path.length(); ) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            if (end > start) {
                segments.add(path.substring(start, end));
            }
            start = end + 1;
        }
        return segments;
    }

    /** Whether a segment is one dot or two. */
    static boolean hasDots(String path) {
        if (!path.startsWith(".") && !path.contains("/.")) {
            return false;
        }
        List<String> segments = of(path);
        return segments.contains(".") || segments.contains("..");
    }

    static List<String> withoutDots(List<String> segments) {
        List<String> resolved = new ArrayList<>();
        for (String segment : segments) {
            if (segment.equals("..")) {
                if (!resolved.isEmpty()) {
                    resolved.remove(resolved.size() - 1);
                }
            } else if (!segment.equals(".")) {
                resolved.add(segment);
            }
        }
        return resolved;
    }

    /** The segment's end from its last dot, or an empty string. */
    static String extension(String segment) {
        int dot = segment.lastIndexOf('.');
        return dot < 0 ? "" : segment.substring(dot);
    }
}
