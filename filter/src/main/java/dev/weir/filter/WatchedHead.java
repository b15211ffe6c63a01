package dev.weir.filter;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The half of a {@link WatchedResponse} that watches the status and the headers. */
abstract class WatchedHead extends HttpServletResponseWrapper {
    final Recording recording;

    WatchedHead(HttpServletResponse response, Recording recording) {
        super(response);
        this.recording = recording;
    }

    @Override
    public void setHeader(String name, @Nullable String value) {
        if (changes(name, value)) {
            super.setHeader(name, value);
        }
    }

    @Override
    public void setIntHeader(String name, int value) {
        if (changes(name, Integer.toString(value))) {
            super.setIntHeader(name, value);
        }
    }

    @Override
    public void setDateHeader(String name, long date) {
        if (recording.changeHead()) {
            super.setDateHeader(name, date);
        }
    }

    @Override
    public void addHeader(String name, @Nullable String value) {
        if (changes(name, value)) {
            super.addHeader(name, value);
        }
    }

    @Override
    public void addIntHeader(String name, int value) {
        if (changes(name, Integer.toString(value))) {
            super.addIntHeader(name, value);
        }
    }

    @Override
    public void addDateHeader(String name, long date) {
        if (recording.changeHead()) {
            super.addDateHeader(name, date);
        }
    }

    @Override
    public void addCookie(Cookie cookie) {
        recording.addedCookie = true;
        super.addCookie(cookie);
    }

    @Override
    public void setContentType(@Nullable String type) {
        if (recording.changeHead()) {
            super.setContentType(type);
        }
    }

    @Override
    public void setContentLength(int length) {
        if (changesLength(length)) {
            super.setContentLength(length);
        }
    }

    @Override
    public void setContentLengthLong(long length) {
        if (changesLength(length)) {
            super.setContentLengthLong(length);
        }
    }

    @Override
    public void sendError(int status) throws IOException {
        if (handsOver(status)) {
            super.sendError(status);
        }
    }

    @Override
    public void sendError(int status, @Nullable String message) throws IOException {
        if (handsOver(status)) {
            super.sendError(status, message);
        }
    }

    @Override
    public void sendRedirect(String location) throws IOException {
        if (handsOver(SC_FOUND)) {
            super.sendRedirect(location);
        }
    }

    @Override
    public void sendRedirect(String location, int status) throws IOException {
        if (handsOver(status)) {
            super.sendRedirect(location, status);
        }
    }

    @Override
    public void sendRedirect(String location, boolean clearBuffer) throws IOException {
        if (handsOver(SC_FOUND)) {
            super.sendRedirect(location, clearBuffer);
        }
    }

    @Override
    public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
        if (handsOver(status)) {
            super.sendRedirect(location, status, clearBuffer);
        }
    }

    @Override
    public void setLocale(@Nullable Locale locale) {
        if (recording.changeHead() && !isCommitted()) {
            super.setLocale(locale);
            recording.language = locale == null ? null : locale.toLanguageTag();
        }
    }

    @Override
    public void setTrailerFields(Supplier<Map<String, String>> fields) {
        recording.spoil();
        super.setTrailerFields(fields);
    }

    private boolean changes(String name, @Nullable String value) {
        if (!"Content-Length".equalsIgnoreCase(name)) {
            return recording.changeHead();
        }
        return changesLength(value != null && value.matches("\\d{1,18}") ? Long.parseLong(value) : -1);
    }

    private boolean changesLength(long length) {
        try {
            recording.lengthIs(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return !recording.isReplaced();
    }

    /** Returns whether to let the container write the rest, which the capture won't see. */
    private boolean handsOver(int status) throws IOException {
        recording.spoil();
        return recording.takeHead(status) && !(status >= 500 && recording.fail());
    }
}
