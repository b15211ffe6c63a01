package dev.weir.hazelcast.instance;

import com.hazelcast.client.impl.clientside.HazelcastClientProxy;
import com.hazelcast.client.impl.connection.ClientConnectionManager;
import com.hazelcast.client.impl.management.ClientConnectionProcessListener;
import com.hazelcast.cluster.Address;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.setting.Block;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Follows a client's tries to connect, so that a start needn't wait long to tell an absent cluster from a slow one. */
final class FirstContact implements ClientConnectionProcessListener {
    private final AtomicInteger rounds = new AtomicInteger();
    private final CountDownLatch allTried = new CountDownLatch(1);
    private volatile boolean connected;
    private volatile @Nullable Address rejectedBy;

    @Override
    public void possibleAddressesCollected(List<Address> addresses) {
        if (rounds.incrementAndGet() > 1) {
            allTried.countDown();
        }
    }

    @Override
    public void credentialsFailed(Address member) {
        rejectedBy = member;
    }

    @Override
    public void clusterConnectionSucceeded(String cluster) {
        connected = true;
        allTried.countDown();
    }

    /** Returns if the client has connected, at the latest in its first round of the members. */
    void await(HazelcastInstance client, Block settings, String cluster) throws InterruptedException {
        boolean tried = allTried.await(5, TimeUnit.SECONDS);
        if (connected) {
            awaitOnline(client);
            return;
        }
        if (tried && rejectedBy != null) {
            throw settings.error("the Hazelcast member " + rejectedBy + " turned Weir away: its cluster isn't named '"
                    + cluster + "' (set 'cluster'), or the credentials are wrong");
        }
        throw new IllegalStateException("no member of the Hazelcast cluster '" + cluster + "' answers");
    }

    /** A client takes calls a moment after it connects, and the event that says so can come before its listeners. */
    private static void awaitOnline(HazelcastInstance client) throws InterruptedException {
        ClientConnectionManager connections = ((HazelcastClientProxy) client).client.getConnectionManager();
        for (int tries = 500; tries > 0 && !connections.clientInitializedOnCluster(); tries--) {
            Thread.sleep(10);
        }
    }
}
