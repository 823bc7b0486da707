package io.kdb.sql.file.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The Parquet files of a source: itself, or those in a folder or a zip archive. Parquet is read from its end, so what
 * comes as a stream or packed is first copied to a temporary file.
 */
public final class Parts implements Closeable {
    /** What writers keep beside the data, such as {@code _SUCCESS}, checksums and unfinished files. */
    private static final Pattern HIDDEN = Pattern.compile("(.*/)?(\\.[^/.][^/]*|_[^/=]*)(/.*)?");

    /** Such a table keeps files whose rows it has deleted or replaced. */
    private static final Pattern TABLE_LOG = Pattern.compile("(.*/)?(_delta_log|\\.hoodie)/.*");

    private static final Pattern LABEL = Pattern.compile("[^=]+=.*");
    private static final Set<String> NULL_LABELS = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Source source;
    private final List<Part> parts = new ArrayList<>();
    private @Nullable Scratch copy;

    public Parts(Source source) {
        this.source = source;
    }

    /** In the order of their names, and none if the source is not Parquet. It is called once. */
    public List<Part> find() throws IOException {
        Path file = source.file();
        if (file != null && Files.isDirectory(file)) {
            addFolder(file);
        } else if (file != null && Files.isRegularFile(file) && isParquet(file)) {
            parts.add(Part.of("", file));
        } else {
            addContent();
        }
        return parts.stream()
                .map(part -> Map.entry(sortKey(part.path()), part))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    /**
     * The columns that a part has in the names of its folders, as in {@code day=2026-09-10/symbol=ACME}. Those that the
     * source's own name ends with count too, so that a piece of such a folder loses no column.
     */
    public Map<String, @Nullable String> labelsOf(Part part) {
        List<String> given =
                List.of(source.name().replace(File.separatorChar, '/').split("/"));
        boolean namesFile = part.path().isEmpty() || source.name().endsWith(".zip");
        int end = Math.max(0, given.size() - (namesFile ? 1 : 0));
        int start = end;
        while (start > 0 && LABEL.matcher(given.get(start - 1)).matches()) {
            start--;
        }
        List<String> inner = List.of(part.path().split("/"));
        Map<String, @Nullable String> labels = new LinkedHashMap<>();
        Stream.concat(given.subList(start, end).stream(), inner.stream().limit(inner.size() - 1L))
                .filter(LABEL.asMatchPredicate())
                .map(folder -> folder.split("=", 2))
                .forEach(label ->
                        labels.put(unescaped(label[0]), NULL_LABELS.contains(label[1]) ? null : unescaped(label[1])));
        return labels;
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            copy.close();
        }
    }

    private void addFolder(Path folder) throws IOException {
        boolean anyParquet = false;
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : (Iterable<Path>) files.filter(each -> !Files.isDirectory(each))::iterator) {
                String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
                source.report(0);
                if (isData(path)) {
                    anyParquet = anyParquet || (Files.isRegularFile(file) && isParquet(file));
                    parts.add(Part.of(path, file));
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        if (!anyParquet) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE, "it is a directory with no Parquet file; name the files in it");
        }
    }

    private void addContent() throws IOException {
        try (BufferedInputStream content = new Packing(source, null).open()) {
            String start = Packing.peek(content);
            if (start.startsWith(Packing.ZIP)) {
                addArchive(new ArchiveEnd(content));
            } else if (Packing.isParquet(start)) {
                add("", content);
            }
        }
    }

    /** The first data file decides whether it is an archive of Parquet. */
    private void addArchive(ArchiveEnd bytes) throws IOException {
        try (ZipInputStream archive = new ZipInputStream(bytes, ISO_8859_1)) {
            int entries = 0;
            for (ZipEntry next; (next = archive.getNextEntry()) != null; entries++) {
                String path = asUtf8(next.getName());
                if (isData(path)) {
                    BufferedInputStream content = new BufferedInputStream(archive);
                    if (parts.isEmpty() && !Packing.isParquet(Packing.peek(content))) {
                        return;
                    }
                    add(path, content);
                }
            }
            if (!parts.isEmpty() && !bytes.lists(entries)) {
                throw new EOFException();
            }
        }
    }

    private void add(String path, InputStream content) throws IOException {
        source.expectLastReading();
        if (copy == null) {
            copy = new Scratch();
        }
        parts.add(Part.copied(path, content, copy));
    }

    private static boolean isParquet(Path file) throws IOException {
        try (BufferedInputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
            return Packing.isParquet(Packing.peek(bytes));
        }
    }

    private static boolean isData(String path) {
        if (TABLE_LOG.matcher(path).matches()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "it is a Delta or Hudi table, whose files may hold deleted rows; have its own engine write it as"
                            + " plain Parquet");
        }
        return !HIDDEN.matcher(path).matches() && !Packing.NO_DATA.matcher(path).matches();
    }

    /** Puts {@code data.parquet} before {@code data_2.parquet}, and that before {@code data_10.parquet}. */
    private static String sortKey(String path) {
        return DIGITS.matcher(path.replaceFirst("\\.parquet$", ""))
                .replaceAll(number -> "%20s".formatted(number.group()).replace(' ', '0'));
    }

    /** Many archivers write UTF-8 without saying so. */
    private static String asUtf8(String name) {
        String decoded = new String(name.getBytes(ISO_8859_1), UTF_8);
        return new String(decoded.getBytes(UTF_8), ISO_8859_1).equals(name) ? decoded : name;
    }

    private static String unescaped(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
