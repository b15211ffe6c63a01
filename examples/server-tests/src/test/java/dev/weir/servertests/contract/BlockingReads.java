package dev.weir.servertests.contract;

/** For the filter. The Servlet API can't bound one read, so only the container's time-out ends a silent upload. */
public interface BlockingReads extends Bodies {

    @Override
    default boolean endsSilentUploads() {
        return false;
    }
}
