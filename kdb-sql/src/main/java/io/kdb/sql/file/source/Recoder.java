package io.kdb.sql.file.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** Turns text in another encoding into UTF-8. Bytes that are no character are an error that names their line. */
final class Recoder extends BlockStream {
    /** Unicode keeps this code free for a program's own use. */
    static final char FAULT = 0xFFFF;

    private final Reader reader;
    private final Charset charset;
    private final char[] block = new char[1 << 14];
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private long line = 1;

    Recoder(InputStream bytes, Charset charset) {
        this.reader = markingFaults(bytes, charset);
        this.charset = charset;
    }

    /** A reader that gives {@link #FAULT} for bytes that are no character. */
    static Reader markingFaults(InputStream bytes, Charset charset) {
        return new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(FAULT)));
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!ready.hasRemaining() && !fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        // One place is spare, so that no block ends inside a surrogate pair.
        int count = reader.read(block, 0, block.length - 1);
        if (count < 0) {
            return false;
        }
        if (Character.isHighSurrogate(block[count - 1])) {
            block[count++] = (char) reader.read();
        }
        for (int i = 0; i < count; i++) {
            line += block[i] == '\n' ? 1 : 0;
            if (block[i] == FAULT) {
                throw new SqlException(
                        SqlState.BAD_COPY_FILE_FORMAT,
                        "line " + line + ": the text is not valid " + charset
                                + "; --encoding names the file's encoding");
            }
        }
        ready = ByteBuffer.wrap(new String(block, 0, count).getBytes(UTF_8));
        return true;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
