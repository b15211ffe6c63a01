package dev.weir.request;

import java.nio.ByteBuffer;

/** Holds a request's body for the rules that need it, within the engine's caps. One thread at a time may feed it. */
public interface BodySink {

    /** Copies the bytes. Returns false if reading is to stop, in which case the request will be refused. */
    boolean accept(ByteBuffer bytes);

    /** How many microseconds are left for the body to arrive. An adapter that can stops reading after that. */
    long timeLeft();

    /** Tells that the time is up with the body unfinished. */
    void timedOut();

    /** What was accepted, for the application to read: a new read-only view on each call. */
    ByteBuffer bytes();
}
