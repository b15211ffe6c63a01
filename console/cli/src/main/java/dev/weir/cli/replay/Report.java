package dev.weir.cli.replay;

import dev.weir.cli.log.LogSummary;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a replay found. This is also the shape of its JSON.
 *
 * @param from the first request's time, or null if there was none
 * @param requests how many were replayed
 * @param rejected lines with a request that a container answers before Weir sees it
 * @param outside lines for another application than that of {@code --base}
 * @param allowed requests from the addresses in {@code allow}
 * @param unmatched other requests that no rule applies to
 * @param notes what to keep in mind when reading the figures
 */
public record Report(
        List<LogSummary> logs,
        @Nullable String from,
        @Nullable String to,
        long seconds,
        long requests,
        long refused,
        long shadowRefused,
        long delayed,
        long rejected,
        long outside,
        long allowed,
        long unmatched,
        List<RuleResult> rules,
        List<String> notes) {

    /**
     * One rule's results, or those of {@code deny}.
     *
     * @param tested {@code fully}, {@code partly} or {@code not}
     * @param gaps what the logs couldn't test, and why
     * @param refused the requests that it was blamed for: of several rules, the one with the longest wait
     * @param reading what the figures suggest, or empty
     */
    public record RuleResult(
            String name,
            String mode,
            String by,
            String tested,
            List<String> gaps,
            long matched,
            long refused,
            Map<String, Long> causes,
            long delayed,
            long bans,
            long keys,
            long keysRefused,
            String reading,
            List<RefusedKey> mostRefused,
            List<Rates> rates) {}

    /** One key's refusals. The {@code agent} is the User-Agent of the first. */
    public record RefusedKey(
            String key,
            long refused,
            long bans,
            String first,
            String last,
            @Nullable String agent) {}

    /**
     * The peaks of the keys under one tier's limits, or under a budget.
     *
     * @param tier empty if the rule has none
     * @param unit {@code requests}, {@code failures}, {@code permits} or {@code milliseconds}
     * @param suggestion lines for the rules file; none if the logs show too little
     */
    public record Rates(String tier, String unit, long keys, List<Peak> peaks, List<String> suggestion) {}

    /**
     * How the keys' peaks in one window are distributed.
     *
     * @param window such as {@code min}, or {@code burst} for the burst that a bucket needs at its present rate
     * @param limit null if the rule has none for this window
     * @param suggested null if the logs show too little
     */
    public record Peak(
            String window,
            long median,
            long p90,
            long p99,
            long max,
            @Nullable Long limit,
            @Nullable Long keysOverLimit,
            @Nullable Long suggested,
            @Nullable Long keysOverSuggested) {}

    /** Whether so much is unreadable or too late that the figures can't be trusted. */
    public boolean isMostlyLost() {
        long lines = logs.stream().mapToLong(LogSummary::lines).sum();
        long lost =
                logs.stream().mapToLong(log -> log.unreadable() + log.tooLate()).sum();
        return lines == 0 || lost > lines / 2;
    }
}
