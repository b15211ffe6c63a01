package dev.weir.filter;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.nio.charset.Charset;

/** The container's output stream, with a copy to the recording. */
final class WatchedOutput extends ServletOutputStream {
    private final WatchedResponse response;
    private final Recording recording;
    final ServletOutputStream out;

    WatchedOutput(WatchedResponse response, Recording recording, ServletOutputStream out) {
        this.response = response;
        this.recording = recording;
        this.out = out;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        boolean written = false;
        try {
            if (response.record(bytes, offset, count)) {
                out.write(bytes, offset, count);
            }
            written = true;
        } finally {
            abortUnless(written);
        }
    }

    /** Jetty prints in the response's charset, where the specification has only ISO-8859-1. */
    @Override
    public void print(String text) throws IOException {
        if (response.isOnJetty()) {
            write(String.valueOf(text).getBytes(Charset.forName(response.getCharacterEncoding())));
        } else {
            super.print(text);
        }
    }

    @Override
    public void flush() throws IOException {
        boolean flushed = false;
        try {
            if (recording.flush()) {
                out.flush();
            }
            flushed = true;
        } finally {
            abortUnless(flushed);
        }
    }

    @Override
    public void close() throws IOException {
        if (response.close()) {
            out.close();
        }
    }

    @Override
    public boolean isReady() {
        return out.isReady();
    }

    @Override
    public void setWriteListener(WriteListener listener) {
        out.setWriteListener(new WriteListener() {
            @Override
            public void onWritePossible() throws IOException {
                listener.onWritePossible();
            }

            @Override
            public void onError(Throwable failure) {
                recording.abort();
                listener.onError(failure);
            }
        });
    }

    private void abortUnless(boolean succeeded) {
        if (!succeeded) {
            recording.abort();
        }
    }
}
