package dev.weir.cli.log;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** A log's bytes, counted for the progress line before they are unzipped. */
final class Source extends FilterInputStream {
    private volatile long count;

    Source(InputStream in) {
        super(in);
    }

    long count() {
        return count;
    }

    /** Goes by the first bytes, since standard input has no name. */
    InputStream unzipped() throws IOException {
        InputStream buffered = new BufferedInputStream(this);
        buffered.mark(2);
        int magic = buffered.read() | buffered.read() << 8;
        buffered.reset();
        if (magic != GZIPInputStream.GZIP_MAGIC) {
            return buffered;
        }
        InputStream neverDry = new FilterInputStream(buffered) {
            /** GZIPInputStream would take a pipe that is empty between two joined files for the end. */
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(neverDry, Lines.LONGEST);
    }

    /** A named pipe's channel fails if it is asked. */
    @Override
    public int available() {
        return 0;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // only one thread reads
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = in.read(bytes, offset, length);
        count += Math.max(0, read);
        return read;
    }
}
