package dev.weir.redis;

import java.util.Optional;

/** What INFO said, which is nothing if the user may not ask. */
record ServerInfo(String text) {

    boolean isTooOld() {
        return field("redis_version").matches("([0-5]|6\\.[01])\\..*");
    }

    boolean isCluster() {
        return field("cluster_enabled").equals("1");
    }

    Optional<String> evictionWarning() {
        String policy = field("maxmemory_policy");
        if (policy.isEmpty()) {
            return Optional.of("Redis doesn't tell its maxmemory-policy to this user. Make sure that it is noeviction,"
                    + " or a full Redis drops counters and their clients start afresh.");
        }
        if (policy.equals("noeviction") || field("maxmemory").equals("0")) {
            return Optional.empty();
        }
        return Optional.of("Redis has the maxmemory-policy " + policy + ", so when it is full it drops counters and"
                + " their clients start afresh. Set it to noeviction, or give Weir a Redis of its own.");
    }

    private String field(String name) {
        return text.lines()
                .filter(line -> line.startsWith(name + ':'))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }
}
