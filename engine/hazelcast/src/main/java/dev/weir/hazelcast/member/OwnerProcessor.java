package dev.weir.hazelcast.member;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.map.EntryProcessor;
import org.jspecify.annotations.Nullable;

/** Runs on an entry's owner only. Backups would read another clock, so they get what it leaves in {@link #backup}. */
@SuppressWarnings({"serial", "NullAway.Init"})
abstract class OwnerProcessor extends Processor implements HazelcastInstanceAware {
    @Nullable
    Processor backup;

    private HazelcastInstance member;

    /** In milliseconds. Members agree on it even if their clocks differ. */
    final long clusterTime() {
        return member.getCluster().getClusterTime();
    }

    @Override
    public final @Nullable EntryProcessor<String, Object, long[]> getBackupProcessor() {
        return backup;
    }

    @Override
    public final void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }
}
