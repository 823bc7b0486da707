package io.kdb.sql.function;

import io.kdb.store.column.LongVector;
import io.kdb.store.column.TextVector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A pattern of LIKE that is plain texts between {@code %} signs, which the platform searches fast. One thread uses it. */
final class LiteralPattern {
    private final String[] pieces;

    /** For each piece, its first occurrence at or after where it was last looked for. */
    private final int[] found;

    private @Nullable LiteralPattern inBytes;

    LiteralPattern(String... pieces) {
        this.pieces = pieces;
        found = new int[pieces.length];
    }

    boolean matches(String text) {
        Arrays.fill(found, -1);
        return matches(text, 0, text.length());
    }

    /** Gives {@code wanted} for each row that matches, and the opposite for the rest. In UTF-8, bytes match as characters do. */
    LongVector test(TextVector texts, int size, boolean wanted, VectorBuffer into) {
        if (inBytes == null) {
            inBytes = new LiteralPattern(
                    Arrays.stream(pieces).map(TextVector::bytesOf).toArray(String[]::new));
        }
        Arrays.fill(inBytes.found, -1);
        long[] out = into.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = inBytes.matches(texts.bytes(), texts.start(row), texts.end(row)) == wanted ? 1 : 0;
        }
        return new LongVector(out, texts.nulls());
    }

    /** Ranges of one text must be asked about in rising order: a search runs past the end, and serves later ones too. */
    private boolean matches(String text, int from, int to) {
        String first = pieces[0];
        String last = pieces[pieces.length - 1];
        if (pieces.length == 1) {
            return to - from == first.length() && text.startsWith(first, from);
        }
        int position = from + first.length();
        int end = to - last.length();
        if (position > end
                || !(first.isEmpty() || text.startsWith(first, from))
                || !(last.isEmpty() || text.startsWith(last, end))) {
            return false;
        }
        for (int i = 1; i < pieces.length - 1 && position <= end; i++) {
            if (found[i] < position) {
                int next = TextSearch.indexOf(text, pieces[i], position);
                found[i] = next < 0 ? text.length() + 1 : next;
            }
            position = found[i] + pieces[i].length();
        }
        return position <= end;
    }
}
