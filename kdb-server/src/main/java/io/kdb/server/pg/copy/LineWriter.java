package io.kdb.server.pg.copy;

import io.kdb.server.pg.value.RowWriter;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.sql.syntax.CopyFormat;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes rows in the text format or as CSV. A value is written in place, and again only if it needs escapes. */
final class LineWriter {
    private static final String CONTROLS = "\b\f\n\r\t\013";
    private static final String CONTROL_LETTERS = "bfnrtv";
    private static final byte[] END_MARK = {'\\', '.'};

    private final CopyFormat format;
    private final List<String> names;
    private final boolean csv;
    private final byte[] nullText;
    private final boolean[] alwaysQuoted;
    private final boolean[] special = new boolean[1 << Byte.SIZE];
    private final Bytes plain = new Bytes();

    LineWriter(CopyFormat format, List<String> names) {
        this.format = format;
        this.names = names;
        csv = format.kind() == CopyFormat.Kind.CSV;
        nullText = format.nullText().getBytes(StandardCharsets.UTF_8);
        alwaysQuoted = format.forced(CopyFormat.Force.FORCE_QUOTE, names);
        (csv ? "\r\n" + format.quote() : CONTROLS + '\\').chars().forEach(c -> special[c] = true);
        special[format.delimiter()] = true;
    }

    void writeHeader(Bytes out) {
        for (int i = 0; i < names.size(); i++) {
            int start = out.size();
            protect(out.text(names.get(i)), start, false);
            endField(i, out);
        }
    }

    void write(RowWriter row, Bytes out) {
        for (int i = 0; i < names.size(); i++) {
            int start = out.size();
            if (row.writeValue(i, out)) {
                protect(out, start, alwaysQuoted[i]);
            } else {
                out.add(nullText);
            }
            endField(i, out);
        }
    }

    private void endField(int column, Bytes out) {
        out.int8(column == names.size() - 1 ? '\n' : format.delimiter());
    }

    /** Makes the value that ends the bytes safe to read back. */
    private void protect(Bytes out, int start, boolean forced) {
        if (!forced && !isAmbiguous(out.array(), start, out.size())) {
            return;
        }
        plain.clear();
        plain.add(out.array(), start, out.size());
        out.truncate(start);
        if (csv) {
            quote(out);
        } else {
            escape(out);
        }
    }

    private boolean isAmbiguous(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            if (special[Byte.toUnsignedInt(bytes[i])]) {
                return true;
            }
        }
        return csv
                && (Arrays.equals(bytes, from, to, nullText, 0, nullText.length)
                        || Arrays.equals(bytes, from, to, END_MARK, 0, END_MARK.length));
    }

    private void quote(Bytes out) {
        out.int8(format.quote());
        for (int i = 0; i < plain.size(); i++) {
            byte next = plain.array()[i];
            if (next == format.quote() || next == format.escape()) {
                out.int8(format.escape());
            }
            out.int8(next);
        }
        out.int8(format.quote());
    }

    private void escape(Bytes out) {
        for (int i = 0; i < plain.size(); i++) {
            int next = Byte.toUnsignedInt(plain.array()[i]);
            if (special[next]) {
                int control = CONTROLS.indexOf(next);
                out.int8('\\').int8(control < 0 ? next : CONTROL_LETTERS.charAt(control));
            } else {
                out.int8(next);
            }
        }
    }
}
