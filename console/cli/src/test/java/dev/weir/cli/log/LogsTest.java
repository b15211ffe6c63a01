package dev.weir.cli.log;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsTest {
    @TempDir
    Path folder;

    private static byte[] log(int... seconds) {
        return IntStream.of(seconds)
                .mapToObj("::1 - - [04/Jan/2027:10:00:%02d +0000] \"GET / HTTP/1.1\" 200 5\r\n"::formatted)
                .collect(Collectors.joining("", "\uFEFF", ""))
                .getBytes(UTF_8);
    }

    private static byte[] zipped(byte[] bytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(out)) {
            zip.write(bytes);
        }
        return out.toByteArray();
    }

    private String file(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes).toString();
    }

    private static Logs open(InputStream stdin, int reorder, String... names) {
        return new Logs(List.of(names), stdin, new Formats(null, ZoneOffset.UTC), reorder);
    }

    private static List<Integer> seconds(Logs logs) {
        return Stream.generate(logs::next)
                .takeWhile(Objects::nonNull)
                .map(entry -> (int) (entry.start() / 1_000_000 % 60))
                .toList();
    }

    @Test
    void mergesPlainZippedAndPipedLogsByTime() throws IOException {
        // As from cat: the pipe is empty between the two.
        InputStream pipe = new SequenceInputStream(
                new ByteArrayInputStream(zipped(log(3))), new ByteArrayInputStream(zipped(log(6))));
        try (Logs logs = open(pipe, 10, file("a", log(5, 2, 7)), "-", file("b", zipped(log(1, 4))), file("c", log()))) {
            assertThat(seconds(logs)).containsExactly(1, 2, 3, 4, 5, 6, 7);
            assertThat(logs.tell(new Column(Field.USER))).isTrue();
        }
    }

    @Test
    void leavesOutALineThatIsTooLateButNotThoseAfterAnEarlyOne() {
        try (Logs logs = open(new ByteArrayInputStream(log(59, 3, 2, 4, 5, 6, 1, 7)), 2, "-")) {
            assertThat(seconds(logs)).containsExactly(2, 3, 4, 5, 6, 7, 59);
            assertThat(logs.summaries().get(0).tooLate()).isEqualTo(1);
        }
    }

    @Test
    void namesWhatIsWrongWithAFile() throws IOException {
        InputStream none = InputStream.nullInputStream();
        String cut = file("cut.gz", Arrays.copyOf(zipped(log(1, 2, 3)), 40));
        String plain = file("a", log(1));
        assertThatThrownBy(() -> open(none, 9, cut)).hasMessageEndingWith("cut.gz: the gzip data is cut short");
        assertThatThrownBy(() -> open(none, 9, plain, plain)).hasMessageContaining("given twice");
        assertThatThrownBy(() -> open(none, 9, folder.toString())).isInstanceOf(LogException.class);
        try (Logs logs = open(none, 9, file("wide", "a b".getBytes(UTF_16)))) {
            assertThat(logs.summaries().get(0).examples().get(0).reason()).contains("UTF-16");
        }
    }

    @Test
    void splitsLinesAsTheJdkDoesButCutsLongOnes() throws IOException {
        Random random = new Random(2);
        List<String> pieces =
                List.of("\n", "\r", "\r\n", "a", "bc", "x".repeat(Lines.LONGEST - 1), "y".repeat(200_000));
        for (int round = 0; round < 300; round++) {
            String text = random.ints(random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            Lines lines = new Lines(new ByteArrayInputStream(text.getBytes(UTF_8)) {
                @Override
                public synchronized int read(byte[] bytes, int offset, int length) {
                    return super.read(bytes, offset, Math.min(length, 1 << random.nextInt(18)));
                }
            });
            List<String> read = new ArrayList<>();
            for (String line = lines.next(); line != null; line = lines.next()) {
                read.add(line);
            }
            assertThat(read.equals(text.lines()
                            .map(line -> line.substring(0, Math.min(line.length(), Lines.LONGEST)))
                            .toList()))
                    .as("round %d", round)
                    .isTrue();
        }
    }
}
