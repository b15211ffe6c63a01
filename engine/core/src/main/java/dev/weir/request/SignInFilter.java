package dev.weir.request;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The servlet filters by which well-known frameworks sign an application's users in. */
public enum SignInFilter {
    SPRING_SECURITY("springSecurityFilterChain", ".*FilterChainProxy\\.APPLIED"),
    SHIRO("shiroFilter", "(?i).*shiro.*\\.FILTERED");

    private final String filterName;
    private final Pattern mark;

    SignInFilter(String filterName, String mark) {
        this.filterName = filterName;
        this.mark = Pattern.compile(mark);
    }

    /** Ignores case, since applications write both {@code shiroFilter} and {@code ShiroFilter}. */
    public static Optional<SignInFilter> named(String filterName) {
        return Arrays.stream(values())
                .filter(known -> known.filterName.equalsIgnoreCase(filterName))
                .findAny();
    }

    /** Whether this is the attribute that a request has while it is inside the filter. */
    public boolean isMark(String attribute) {
        return mark.matcher(attribute).matches();
    }
}
