package io.kdb.sql.file.source;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a source, in UTF-8 whatever its own encoding is. */
public final class Text {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int SAMPLE_CHARACTERS = 256 << 10;
    private static final String UTF_8_MARK = "\u00ef\u00bb\u00bf";

    /** Text in Windows-1252 forms a valid sequence of UTF-8 by chance less often than once in so many. */
    private static final int STRAYS_PER_ACCIDENT = 10;

    private record Signature(String start, Charset charset) {}

    private static final List<Signature> SIGNATURES = List.of(
            new Signature(UTF_8_MARK, UTF_8),
            new Signature("\\xff\\xfe\\x00\\x00", UTF_32LE),
            new Signature("\\x00\\x00\\xfe\\xff", UTF_32BE),
            new Signature("\\xff\\xfe|[^\\x00]\\x00[^\\x00]\\x00", UTF_16LE),
            new Signature("\\xfe\\xff|\\x00[^\\x00]\\x00[^\\x00]", UTF_16BE));

    private final Packing packing;
    private final Charset charset;

    private Text(Packing packing, Charset charset) {
        this.packing = packing;
        this.charset = charset;
    }

    /** Without an encoding, it is guessed from the start of the text, or if {@code thorough} from all of it. */
    public static Text of(Source source, @Nullable Charset encoding, boolean thorough) throws IOException {
        Packing packing = Packing.of(source);
        try (BufferedInputStream bytes = packing.open()) {
            Charset signed = signedCharset(Packing.peek(bytes));
            // The name UTF-16 leaves the order of the bytes open.
            if (signed != null && (encoding == null || signed.name().startsWith(encoding.name()))) {
                return new Text(packing, signed);
            }
            return new Text(
                    packing, encoding == null ? guess(bytes, thorough ? Long.MAX_VALUE : SAMPLE_CHARACTERS) : encoding);
        }
    }

    /** The encoding of that name. */
    public static Charset encoding(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "unknown encoding '" + name + "'; some are UTF-8, UTF-16, windows-1252 and Shift_JIS")
                    .causedBy(e);
        }
    }

    /** The text from its start, past any byte order mark. */
    public InputStream open() throws IOException {
        BufferedInputStream text = packing.open();
        try {
            text = charset.equals(UTF_8) ? text : new BufferedInputStream(new Recoder(text, charset));
            text.skipNBytes(Packing.peek(text).startsWith(UTF_8_MARK) ? UTF_8_MARK.length() : 0);
            return text;
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** What had to be done to get at the text. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (packing.entry() != null) {
            remarks.add("read from " + packing.entry() + " in the archive");
        }
        if (!charset.equals(UTF_8)) {
            remarks.add("encoding " + charset.name() + (charset.equals(WINDOWS_1252) ? " (see --encoding)" : ""));
        }
        return remarks;
    }

    private static @Nullable Charset signedCharset(String start) {
        return SIGNATURES.stream()
                .filter(each -> Pattern.compile(each.start()).matcher(start).lookingAt())
                .map(Signature::charset)
                .findFirst()
                .orElse(null);
    }

    /** Western text has its accents one by one among ASCII letters. Other scripts have runs of such bytes. */
    private static Charset guess(InputStream bytes, long characters) throws IOException {
        Reader reader = Recoder.markingFaults(bytes, UTF_8);
        char[] block = new char[1 << 13];
        long valid = 0;
        long strays = 0;
        long inRuns = 0;
        int run = 0;
        int count = 0;
        for (long read = 0; read < characters && count >= 0; read += count) {
            count = reader.read(block);
            for (int i = 0; i < count; i++) {
                run = block[i] < 0x80 ? 0 : run + 1;
                if (run > 0) {
                    strays += block[i] == Recoder.FAULT ? 1 : 0;
                    valid += block[i] == Recoder.FAULT ? 0 : 1;
                    inRuns += run > 2 ? 1 : 0;
                }
            }
        }
        if (strays > valid && 4 * inRuns > strays) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "the file is not text in UTF-8, UTF-16 or Windows-1252; --encoding names another, such as"
                            + " windows-1251, GBK or Shift_JIS");
        }
        return strays > STRAYS_PER_ACCIDENT * valid ? WINDOWS_1252 : UTF_8;
    }
}
