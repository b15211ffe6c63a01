package dev.weir.node;

/** Holds a limiter as the latest rules have it. */
public final class LimiterSlot {
    private volatile LimiterPost post;

    LimiterSlot(LimiterPost post) {
        this.post = post;
    }

    public LimiterPost get() {
        return post;
    }

    void set(LimiterPost post) {
        this.post = post;
    }
}
