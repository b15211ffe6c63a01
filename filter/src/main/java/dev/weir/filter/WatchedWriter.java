package dev.weir.filter;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** The container's writer, with a copy to the recording in the same charset. */
final class WatchedWriter extends PrintWriter {
    private final WatchedResponse response;
    private final Recording recording;
    final PrintWriter writer;

    WatchedWriter(WatchedResponse response, Recording recording, PrintWriter writer) {
        super(new Copier(response, recording, writer));
        this.response = response;
        this.recording = recording;
        this.writer = writer;
    }

    /** An application that learns of an error stops writing. */
    @Override
    public boolean checkError() {
        boolean failed = super.checkError() || writer.checkError();
        if (failed) {
            recording.abort();
        }
        return failed;
    }

    /** Jetty formats in the response's locale. */
    @Override
    public PrintWriter format(String format, Object... arguments) {
        Locale locale = response.isOnJetty() ? response.getLocale() : Locale.getDefault(Locale.Category.FORMAT);
        return format(locale, format, arguments);
    }

    private static final class Copier extends Writer {
        private static final Pattern SUPPLEMENTARY = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");

        private final WatchedResponse response;
        private final Recording recording;
        private final PrintWriter writer;
        private final Charset charset;

        /** In ISO-8859-1, Jetty writes a question mark for each half of a surrogate pair. */
        private final boolean halvesApart;

        /** The first half of a surrogate pair, if a write ended with one. */
        private String half = "";

        Copier(WatchedResponse response, Recording recording, PrintWriter writer) {
            this.response = response;
            this.recording = recording;
            this.writer = writer;
            charset = Charset.forName(response.getCharacterEncoding());
            halvesApart = charset.equals(StandardCharsets.ISO_8859_1) && response.isOnJetty();
            // Encoding piece by piece would repeat a byte order mark or a shift sequence.
            if (!charset.equals(StandardCharsets.UTF_8) && charset.name().matches("(?i).*(UTF-(16|32)|2022).*")) {
                recording.spoil();
            }
        }

        @Override
        public void write(char[] chars, int offset, int count) throws IOException {
            String text = half + new String(chars, offset, count);
            int whole = text.length() - (count > 0 && Character.isHighSurrogate(chars[offset + count - 1]) ? 1 : 0);
            half = text.substring(whole);
            byte[] bytes = encode(text.substring(0, whole));
            if (response.record(bytes, 0, bytes.length)) {
                writer.write(text, 0, whole);
            }
        }

        private byte[] encode(String text) {
            return (halvesApart ? SUPPLEMENTARY.matcher(text).replaceAll("??") : text).getBytes(charset);
        }

        @Override
        public void flush() throws IOException {
            if (recording.flush()) {
                writer.flush();
            }
        }

        @Override
        public void close() throws IOException {
            if (response.close()) {
                writer.close();
            }
        }
    }
}
