package dev.weir.hazelcast.member;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import java.io.IOException;
import java.util.Map;

/** Posts on a {@link Pinboard}, if there is anything to post, and reads it. The answer is empty if a post came too late. */
@SuppressWarnings({"serial", "NullAway.Init"})
public final class UseBoard extends OwnerProcessor {
    private Posting posting;
    private long known;

    UseBoard() {}

    public UseBoard(Posting posting, long known) {
        this.posting = posting;
        this.known = known;
    }

    @Override
    public long[] process(Map.Entry<String, Object> entry) {
        backup = null;
        long now = clusterTime();
        if (posting.pins().isEmpty()) {
            return entry.getValue() instanceof Pinboard board ? board.answer(known, now) : new long[] {0};
        }
        if (now >= posting.notAfter()) {
            return new long[0];
        }
        backup = new Repost(posting, now);
        return Pinboard.post(entry, posting, now).answer(known, now);
    }

    @Override
    void write(ObjectDataOutput out) throws IOException {
        posting.write(out);
        out.writeLong(known);
    }

    @Override
    void read(ObjectDataInput in) throws IOException {
        posting = Posting.read(in);
        known = in.readLong();
    }
}
