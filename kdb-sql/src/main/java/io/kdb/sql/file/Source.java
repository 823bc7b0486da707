package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A file or a stream of UTF-8 text, which may be gzipped. */
public final class Source {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 256;
    private static final String GZIP = "\u001f\u008b";
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final Pattern UTF_16 = Pattern.compile("\u00ff\u00fe|\u00fe\u00ff|.\\x00.\\x00|\\x00.\\x00.");
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"");
    private static final Pattern LINE_PROTOCOL = Pattern.compile("\\w+(,\\w+=[^ ,]+)* \\w+=");

    private interface Opener {
        InputStream open() throws IOException;
    }

    private final String name;
    private final boolean repeatable;
    private final Opener opener;

    private Source(String name, boolean repeatable, Opener opener) {
        this.name = name;
        this.repeatable = repeatable;
        this.opener = opener;
    }

    public static Source of(Path file) {
        return new Source(file.toString(), Files.isRegularFile(file), () -> withoutSeeking(file));
    }

    /** A stream, which is read once and left open. */
    public static Source of(InputStream stream, String name) {
        return new Source(name, false, () -> new FilterInputStream(stream) {
            @Override
            public void close() {
                // The stream belongs to the caller.
            }
        });
    }

    /** Bytes that can be read again from their start. */
    public static Source repeatable(Supplier<InputStream> bytes, String name) {
        return new Source(name, true, bytes::get);
    }

    String name() {
        return name;
    }

    /** Whether it can be opened a second time. */
    boolean isRepeatable() {
        return repeatable;
    }

    /** The text, unzipped and past any byte order mark. */
    BufferedInputStream open() throws IOException {
        BufferedInputStream text = new BufferedInputStream(opener.open(), BUFFER_BYTES);
        try {
            if (peek(text).startsWith(GZIP)) {
                text = new BufferedInputStream(new GZIPInputStream(text, BUFFER_BYTES), BUFFER_BYTES);
            }
            if (peek(text).startsWith(BYTE_ORDER_MARK)) {
                text.skipNBytes(BYTE_ORDER_MARK.length());
            }
            refuseOtherFormats(peek(text));
            return text;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** A named pipe cannot seek, which is how a file's stream finds out how much is available. */
    private static InputStream withoutSeeking(Path file) throws IOException {
        InputStream stream = Files.newInputStream(file);
        return Files.isRegularFile(file)
                ? stream
                : new FilterInputStream(stream) {
                    @Override
                    public int available() {
                        return 0;
                    }
                };
    }

    private static String peek(BufferedInputStream stream) throws IOException {
        stream.mark(SIGNATURE_BYTES);
        byte[] signature = stream.readNBytes(SIGNATURE_BYTES);
        stream.reset();
        return new String(signature, ISO_8859_1);
    }

    private static void refuseOtherFormats(String signature) {
        if (signature.startsWith("PK\u0003\u0004")) {
            throw unsupported("a zip archive or a spreadsheet", "unpack it or save it as CSV");
        } else if (signature.startsWith("PAR1") && signature.indexOf(0) >= 0) {
            throw unsupported("Parquet", "save it as CSV");
        } else if (UTF_16.matcher(signature).lookingAt()) {
            throw unsupported("UTF-16", "save it as UTF-8");
        } else if (JSON.matcher(signature).lookingAt()) {
            throw unsupported("JSON", "save it as CSV");
        } else if (LINE_PROTOCOL.matcher(signature).lookingAt()) {
            throw unsupported("line protocol", "save it as CSV");
        }
    }

    private static SqlException unsupported(String format, String remedy) {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "the file is " + format + ", which is not supported yet; " + remedy);
    }
}
