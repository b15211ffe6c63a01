package dev.weir.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.InputSource;

/** Looks at every module that is published, and at the downloads that the build has made of it so far. */
class ReleaseIT {
    private static final Path ROOT = Path.of("../..");
    private static final Path REPOSITORY = Path.of(System.getProperty("maven.repository"));

    /** A line of a list in weir-licenses: the licences, a name, then group, artifact and version. */
    private static final Pattern LIBRARY = Pattern.compile("(?m)^ +(\\(.*) \\(([\\w.-]+):([\\w.-]+):([\\w.-]+) - ");

    @Test
    void examplesAndBenchmarksAreNotPublished() throws IOException {
        assertThat(published()).isNotEmpty().noneMatch(module -> module.matches("(examples|jmh).*"));
    }

    @ParameterizedTest
    @MethodSource("published")
    void isDescribedAndInTheBom(String module) throws XPathExpressionException {
        assertThat(fromPom(module, "name")).startsWith("Weir");
        assertThat(fromPom(module, "description")).isNotBlank();
        String managed = fromPom("bom", "dependencyManagement") + fromPom("bom", "artifactId");
        assertThat(managed.split("\\s+")).contains(fromPom(module, "artifactId"));
    }

    @ParameterizedTest
    @MethodSource("downloads")
    void carriesTheLicenceOfEveryClass(Path download) throws IOException {
        Contents contents = Contents.of(download);
        Set<String> licensed = new HashSet<>();
        for (MatchResult library : LIBRARY.matcher(contents.lists).results().toList()) {
            String name = library.group(3) + "-" + library.group(4);
            Path jar = REPOSITORY.resolve(
                    Path.of(library.group(2).replace('.', '/'), library.group(3), library.group(4), name + ".jar"));
            // All other licences that ask for anything ask for their own text, with its copyright line.
            if (library.group(1).matches(".*\\((Apache-2.0|MIT-0)\\).*")
                    || contents.names.stream()
                            .anyMatch(file -> file.matches(".*weir-licenses/" + name + "-jar/.*LICENSE.*"))) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream().forEach(entry -> licensed.add(fileName(entry.getName())));
                }
            }
        }

        assertThat(contents.names).anyMatch(name -> name.endsWith("weir-licenses/LICENSE"));
        assertThat(contents.classes()
                        .filter(name -> !name.matches("(.*/)?dev/weir/(?!shaded/|.*\\.zip/).*"))
                        .filter(name -> !licensed.contains(fileName(name)))
                        .limit(10))
                .as("classes of a library that weir-licenses doesn't list, or whose licence text it lacks")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("zips")
    void aZipShowsItsLicencesAndHidesItsLibraries(Path zip) throws IOException {
        Contents contents = Contents.of(zip);

        assertThat(contents.names).anyMatch(name -> name.matches("(WEB-INF/)?weir-licenses/weir-bundle.txt"));
        assertThat(contents.classes()
                        .filter(name -> !name.contains(".jar/dev/weir/"))
                        .limit(10))
                .as("classes that the shade plugin doesn't relocate")
                .isEmpty();
    }

    static List<String> published() throws IOException {
        List<String> modules = new ArrayList<>();
        for (MatchResult module : Pattern.compile("<module>(.*)</module>")
                .matcher(pom("."))
                .results()
                .toList()) {
            if (!pom(module.group(1)).contains("<weir.unpublished>true")) {
                modules.add(module.group(1));
            }
        }
        return modules;
    }

    static List<Path> downloads() throws IOException {
        List<Path> downloads = new ArrayList<>();
        for (String module : published()) {
            Path target = ROOT.resolve(module).resolve("target");
            if (Files.isDirectory(target)) {
                try (Stream<Path> files = Files.list(target)) {
                    files.filter(file -> file.getFileName().toString().matches(".*\\.(zip|war)|weir(-[a-z]+)*\\.jar"))
                            // These hold no library.
                            .filter(file -> !file.toString().matches(".*-(member|sources|javadoc)\\.jar"))
                            .forEach(downloads::add);
                }
            }
        }
        return downloads;
    }

    static Stream<Path> zips() throws IOException {
        return downloads().stream().filter(file -> file.toString().endsWith(".zip"));
    }

    private static String pom(String module) throws IOException {
        return Files.readString(ROOT.resolve(module).resolve("pom.xml"));
    }

    private static String fromPom(String module, String element) throws XPathExpressionException {
        InputSource pom =
                new InputSource(ROOT.resolve(module).resolve("pom.xml").toUri().toString());
        return XPathFactory.newInstance().newXPath().evaluate("/*/*[local-name()='" + element + "']", pom);
    }

    /** Relocation changes a class's package, but not its name. */
    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The files in an archive and in the archives within it, and the text of its lists of libraries. */
    private static final class Contents {
        final List<String> names = new ArrayList<>();
        final StringBuilder lists = new StringBuilder();

        static Contents of(Path archive) throws IOException {
            Contents contents = new Contents();
            contents.add("", Files.readAllBytes(archive));
            return contents;
        }

        Stream<String> classes() {
            return names.stream().filter(name -> name.endsWith(".class"));
        }

        private void add(String prefix, byte[] archive) throws IOException {
            try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
                for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                    String name = prefix + entry.getName();
                    names.add(name);
                    if (name.endsWith(".jar") || name.endsWith(".zip")) {
                        add(name + "/", zip.readAllBytes());
                    } else if (name.matches(".*weir-licenses/weir-[^/]*\\.txt")) {
                        lists.append(new String(zip.readAllBytes(), StandardCharsets.UTF_8));
                    }
                }
            }
        }
    }
}
