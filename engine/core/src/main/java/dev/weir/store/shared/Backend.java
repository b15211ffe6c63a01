package dev.weir.store.shared;

import dev.weir.store.Counter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * What is particular to one shared store. Joining callers, deadlines, reservations across shards, remembered refusals
 * and outages are handled above it.
 *
 * <p>Only {@link #connect}, {@link #checkCache} and {@link #close} may block. A future may complete on any thread, and must complete within
 * a few seconds after the deadline, so that calls to a frozen store don't pile up. The messages of failures are logged,
 * and so hold no password.
 */
public interface Backend extends AutoCloseable {

    /** How long a node is counted after its last heartbeat. */
    Duration NODE_LIFE = Duration.ofSeconds(5);

    /**
     * Connects, or gives up within some seconds or when interrupted. It is called until it succeeds, and before that
     * nothing else is but {@link #checkCache} and {@link #close}. From then on the backend reconnects by itself.
     *
     * @throws dev.weir.setting.RulesException if trying again can't help, as with a wrong password; this stops start-up
     * @throws RuntimeException of any other kind if the store is absent
     */
    void connect();

    /**
     * Makes sure that the response cache may use this connection. It blocks and fails as {@link #connect} does, and is
     * called until it succeeds.
     *
     * @param responses whether the store is to hold responses, and not only purges
     */
    default void checkCache(boolean responses) {}

    /**
     * Names the place of a key's state. States whose shards are equal can be decided together, atomically. There may
     * be one shard, or one for each key.
     */
    Object shard(Counter counter, String key);

    /**
     * Applies operations on one shard in order, each atomically and at most once, on the store's clock. It fills in
     * their items' readings before the future completes. A batch may name the same state many times.
     */
    CompletableFuture<Void> run(Object shard, List<Operation> batch);

    /** Whether calls to one shard may be in flight together, and arrive in any order. */
    default boolean takesCallsInAnyOrder() {
        return false;
    }

    /**
     * Records that a node of this namespace is alive, and counts those that were within {@link #NODE_LIFE}, itself
     * included. It comes a few times a second. Its success ends an outage, so it must fail when a charge would.
     */
    CompletableFuture<Integer> heartbeat(String node);

    /**
     * Posts notices on a board, each in place of any of the same name, and then reads it, all atomically and by the
     * store's clock. A board holds no expired notice past its next post, and expires with its last one. With no
     * {@code posts} nothing is written. Names and texts travel as UTF-8, and notices come in no particular order.
     *
     * @param version becomes the board's if there are posts; it is never 0
     * @param known a version whose notices the caller has no need of
     */
    CompletableFuture<Board> board(String name, List<Notice> posts, long version, long known);

    /** Where the store is, as {@code host:port} with no credentials, or empty if that isn't known. */
    default String address() {
        return "";
    }

    /** How many states that were still in use the store has dropped during this node's calls, if it tells. */
    default long evictions() {
        return 0;
    }

    /** Returns once every thread that the backend started has ended. */
    @Override
    void close();
}
