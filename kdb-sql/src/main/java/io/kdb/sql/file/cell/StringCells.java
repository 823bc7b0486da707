package io.kdb.sql.file.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Text in UTF-8. An empty cell is NULL, and so are NULL and \N without quotes. */
final class StringCells implements CellReader {
    private static final char REPLACEMENT = 0xFFFD;

    private final VectorBuffer buffer = new VectorBuffer();

    @Override
    public Vector read(Cells cells, int column) {
        @Nullable Object[] values = buffer.objects(cells.rows());
        for (int row = 0; row < cells.rows(); row++) {
            values[row] = read(cells, row, column);
        }
        return new ObjectVector(values);
    }

    static @Nullable String read(Cells cells, int row, int column) {
        byte[] bytes = cells.bytes();
        int start = cells.start(row, column);
        int end = cells.end(row, column);
        if (isNull(bytes, start, end)) {
            return null;
        }
        String text = Cells.text(bytes, start, end);
        if (text.indexOf(REPLACEMENT) >= 0 && !isUtf8(bytes, start, end)) {
            throw new BadCellException(row, column, "is not valid UTF-8; --encoding names the file's encoding");
        }
        return text;
    }

    static boolean isNull(byte[] bytes, int start, int end) {
        return start == end || (!Cells.isQuoted(bytes, start) && Spellings.MISSING_TEXT.contains(bytes, start, end));
    }

    private static boolean isUtf8(byte[] bytes, int start, int end) {
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, end - start));
            return true;
        } catch (CharacterCodingException _) {
            return false;
        }
    }
}
