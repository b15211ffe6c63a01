package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Repeats a posting on a backup at the owner's time, so that the rest of the board needn't travel. */
@SuppressWarnings({"serial", "NullAway.Init"})
final class Repost extends Processor {
    private Posting posting;
    private long clusterTime;

    Repost() {}

    Repost(Posting posting, long clusterTime) {
        this.posting = posting;
        this.clusterTime = clusterTime;
    }

    @Override
    public long @Nullable [] process(Map.Entry<String, Object> entry) {
        Pinboard.post(entry, posting, clusterTime);
        return null;
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        posting.write(out);
        out.writeLong(clusterTime);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        posting = Posting.read(in);
        clusterTime = in.readLong();
    }
}
