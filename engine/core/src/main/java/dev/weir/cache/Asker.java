package dev.weir.cache;

import dev.weir.key.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for a response.
 *
 * @param principal the authenticated user's name, if there is one
 * @param owner the value of the policy's {@code for}, exact and with no fallback; null if the request has none
 * @param ownerHeaders the headers that {@code for} names, in any of its alternatives
 * @param ownerCookies the cookies that it names
 */
public record Asker(
        @Nullable String principal, @Nullable Key owner, List<String> ownerHeaders, List<String> ownerCookies) {}
