package io.kdb.sql.file.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a file's text is wrapped in, as its first bytes show.
 *
 * @param entry which file to read, if it is a zip archive
 */
record Packing(Source source, @Nullable String entry) {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 512;
    private static final int MOST_NAMED = 5;
    private static final String GZIP = "\u001f\u008b";
    static final String ZIP = "PK\u0003\u0004";

    /** The magic of a plain or an encrypted file, and then what no header of a text has. */
    private static final String PARQUET = "PAR[1E](\\x15|.*\\x00)";

    /** A file's magic, or a stream's marker and the length of its first message. */
    private static final String ARROW = "ARROW1\\x00|\\xff{4}...\\x00";

    private static final String SAVE = "save it as CSV";

    static final Pattern NO_DATA = Pattern.compile(
            "(?i)(.*/)?(__MACOSX/.*|\\.[^/]*|(readme|licen[cs]e)[^/]*|[^/]*\\.(pdf|md|html?|checksum)|)");
    private static final Pattern SURELY_DATA = Pattern.compile("(?i).*\\.(csv|tsv|jsonl|ndjson|lp)(\\.gz)?");
    private static final Pattern SPREADSHEET_PART = Pattern.compile("xl/workbook\\..*|META-INF/manifest\\.xml");

    private record Foreign(String signature, String format, String remedy) {}

    private static final List<Foreign> FOREIGN = List.of(
            new Foreign(PARQUET, "Parquet packed twice or among other files", "unpack it"),
            new Foreign(ARROW, "Arrow", "save it as Parquet"),
            new Foreign("\\xd0\\xcf\\x11\\xe0", "a spreadsheet", SAVE),
            new Foreign("%PDF-", "a PDF document", SAVE),
            new Foreign("(?i)\\s*<(!doctype html|html|\\?xml)", "a web page or XML", "did its download fail?"),
            new Foreign("\\x28\\xb5\\x2f\\xfd", "compressed with zstd", "unpack it into a pipe"),
            new Foreign("BZh\\d1AY", "compressed with bzip2", "unpack it into a pipe"),
            new Foreign("\\xfd7zXZ", "compressed with xz", "unpack it into a pipe"),
            new Foreign("7z\\xbc\\xaf|Rar!\\x1a|PK\\x03\\x04|.{257}ustar[\\x00 ]", "an archive of files", "unpack it"));

    static Packing of(Source source) throws IOException {
        String entry;
        try (BufferedInputStream bytes = new BufferedInputStream(source.open(), BUFFER_BYTES)) {
            entry = peek(bytes).startsWith(ZIP) ? chooseEntry(new ZipInputStream(bytes, ISO_8859_1)) : null;
        }
        Packing packing = new Packing(source, entry);
        try (BufferedInputStream content = packing.open()) {
            refuseOtherFormats(peek(content));
        }
        return packing;
    }

    BufferedInputStream open() throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(source.open(), BUFFER_BYTES);
        try {
            if (entry != null) {
                bytes = new BufferedInputStream(seek(new ZipInputStream(bytes, ISO_8859_1), entry), BUFFER_BYTES);
            }
            return peek(bytes).startsWith(GZIP) ? new BufferedInputStream(Gunzip.of(bytes), BUFFER_BYTES) : bytes;
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    /** The first bytes as characters. The stream stays at its start. */
    static String peek(BufferedInputStream stream) throws IOException {
        stream.mark(SIGNATURE_BYTES);
        byte[] signature = stream.readNBytes(SIGNATURE_BYTES);
        stream.reset();
        // With no mark to return to, the stream reads large blocks straight into their places.
        stream.mark(0);
        return new String(signature, ISO_8859_1);
    }

    static boolean isParquet(String start) {
        return startsWith(start, PARQUET);
    }

    private static boolean startsWith(String start, String signature) {
        return Pattern.compile(signature, Pattern.DOTALL).matcher(start).lookingAt();
    }

    private static InputStream seek(ZipInputStream archive, String name) throws IOException {
        for (ZipEntry next = archive.getNextEntry(); next != null; next = archive.getNextEntry()) {
            if (next.getName().equals(name)) {
                return archive;
            }
        }
        throw new IOException("it changed while it was being read");
    }

    /** Vendors pack notes beside the data, so an archive may have more files as long as just one is a table. */
    private static String chooseEntry(ZipInputStream archive) throws IOException {
        List<String> names = new ArrayList<>();
        for (ZipEntry next = archive.getNextEntry(); next != null; next = archive.getNextEntry()) {
            if (SPREADSHEET_PART.matcher(next.getName()).matches()) {
                throw unsupported("a spreadsheet", SAVE);
            }
            if (!NO_DATA.matcher(next.getName()).matches()) {
                names.add(next.getName());
            }
        }
        if (names.stream().anyMatch(SURELY_DATA.asMatchPredicate())) {
            names.removeIf(SURELY_DATA.asMatchPredicate().negate());
        }
        if (names.size() == 1) {
            return names.getFirst();
        }
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)));
        throw new SqlException(
                SqlState.BAD_COPY_FILE_FORMAT,
                names.isEmpty()
                        ? "the archive holds no data file"
                        : "the archive holds " + names.size() + " data files (" + shown
                                + (names.size() > MOST_NAMED ? ", ..." : "") + "); unpack it and import those");
    }

    private static void refuseOtherFormats(String signature) {
        for (Foreign foreign : FOREIGN) {
            if (startsWith(signature, foreign.signature())) {
                throw unsupported(foreign.format(), foreign.remedy());
            }
        }
    }

    private static SqlException unsupported(String format, String remedy) {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "the file is " + format + ", which cannot be imported; " + remedy);
    }
}
