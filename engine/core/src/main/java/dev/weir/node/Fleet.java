package dev.weir.node;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.weir.order.Decree;
import dev.weir.order.Orders;
import dev.weir.report.Report;
import dev.weir.store.shared.Board;
import dev.weir.store.shared.Notice;
import dev.weir.store.shared.SharedStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A node's dealings with the others, through two boards in their store. Nodes poll instead of listening for messages, so
 * one that was cut off, or has just started, needs nothing special to catch up.
 */
final class Fleet {
    private static final String ORDERS = "orders";
    private static final String REPORTS = "reports";
    private static final Duration ORDER_INTERVAL = Duration.ofMillis(250);
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(2);
    private static final Duration REPORT_LIFE = Duration.ofSeconds(7);
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final SharedStore store;
    private final Orders orders;
    private final Reporter reporter;

    /** Its own, since the shared one would keep these classes, and their loader, for good. */
    private final JSON json = JSON.builder().build();

    private long knownVersion;

    Fleet(SharedStore store, Orders orders, Reporter reporter) {
        this.store = store;
        this.orders = orders;
        this.reporter = reporter;
    }

    Duration followOrders() {
        exchangeOrders();
        return ORDER_INTERVAL;
    }

    /** Posts this node's new orders and takes in the others'. Returns whether the store answered. */
    synchronized boolean exchangeOrders() {
        List<Decree> unsent = orders.unsent();
        Optional<Board> board =
                call(ORDERS, unsent.stream().map(orders::noticeOf).toList(), version(), knownVersion);
        board.filter(read -> read.version() != knownVersion || !unsent.isEmpty())
                .ifPresent(read -> {
                    orders.receive(unsent, read.notices());
                    knownVersion = read.version();
                });
        return board.isPresent();
    }

    Duration postReport() {
        try {
            post(new Notice(reporter.id, json.asString(reporter.report()), REPORT_LIFE.toMillis()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return REPORT_INTERVAL;
    }

    void leave() {
        post(new Notice(reporter.id, "", 0));
    }

    private void post(Notice report) {
        long version = version();
        call(REPORTS, List.of(report), version, version);
    }

    List<Report> others() {
        List<Report> reports = new ArrayList<>();
        for (Notice notice :
                call(REPORTS, List.of(), version(), 0).map(Board::notices).orElse(List.of())) {
            try {
                if (!notice.name().equals(reporter.id)) {
                    reports.add(json.beanFrom(Report.class, notice.text()));
                }
            } catch (IOException e) {
                // From a version whose reports this one can't read, which must not hide the other nodes.
            }
        }
        reports.sort(Comparator.comparing(Report::node));
        return reports;
    }

    private static long version() {
        return ThreadLocalRandom.current().nextLong() | 1;
    }

    /** The store reports its own outages. */
    private Optional<Board> call(String board, List<Notice> posts, long version, long known) {
        try {
            return Optional.of(
                    store.board(board, posts, version, known).get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        }
    }
}
