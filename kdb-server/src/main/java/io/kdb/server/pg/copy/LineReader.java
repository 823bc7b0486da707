package io.kdb.server.pg.copy;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.sql.syntax.CopyFormat;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Reads the text format, in which a backslash escapes, and CSV, in which quotes do. */
final class LineReader implements RowReader {
    private static final byte[] END_MARK = {'\\', '.'};

    private final CopyData data;
    private final CopyFormat format;
    private final int rowBytes;
    private final byte[] nullText;
    private final boolean[] neverNull;
    private final boolean[] nullInQuotes;

    /** The text format knows NULL and the end mark by a field as it was written, before its escapes are read. */
    private final Bytes written = new Bytes();

    private boolean sawEndMark;

    LineReader(CopyData data, CopyFormat format, List<String> names, int rowBytes) {
        this.data = data;
        this.format = format;
        this.rowBytes = rowBytes;
        nullText = format.nullText().getBytes(StandardCharsets.UTF_8);
        neverNull = format.forced(CopyFormat.Force.FORCE_NOT_NULL, names);
        nullInQuotes = format.forced(CopyFormat.Force.FORCE_NULL, names);
    }

    @Override
    public Format format() {
        return Format.TEXT;
    }

    @Override
    public boolean read(Fields fields) {
        if (data.peek() == CopyData.END) {
            return false;
        }
        do {
            fields.begin();
            fields.end(format.kind() == CopyFormat.Kind.CSV ? csvField(fields) : textField(fields));
        } while (data.accept(format.delimiter()));
        if (data.read() == '\r') {
            data.accept('\n');
        }
        return !(sawEndMark && fields.count() == 1);
    }

    /** Returns whether the field is NULL. */
    private boolean csvField(Fields fields) {
        boolean quoted = false;
        while (!atFieldEnd()) {
            int next = data.read();
            if (next == format.quote()) {
                quoted = true;
                readQuoted(fields);
            } else {
                add(next, fields);
            }
        }
        sawEndMark = !quoted && fields.holds(END_MARK);
        return fields.holds(nullText) && (quoted ? nullInQuotes[fields.count()] : !neverNull[fields.count()]);
    }

    private void readQuoted(Fields fields) {
        while (true) {
            int next = data.read();
            if (next == CopyData.END) {
                throw CopyData.malformed("a quote is never closed");
            }
            if (next == format.escape() && (data.peek() == format.quote() || data.peek() == format.escape())) {
                next = data.read();
            } else if (next == format.quote()) {
                return;
            }
            add(next, fields);
        }
    }

    private boolean textField(Fields fields) {
        written.clear();
        while (!atFieldEnd()) {
            int next = take();
            add(next == '\\' ? escaped() : next, fields);
        }
        sawEndMark = wasWritten(END_MARK);
        return wasWritten(nullText);
    }

    private int escaped() {
        if (isDigit(8)) {
            return number(8, 3);
        }
        int letter = take();
        return switch (letter) {
            case CopyData.END -> throw CopyData.malformed("the data ends with a backslash");
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> '\013';
            case 'x' -> isDigit(16) ? number(16, 2) : letter;
            default -> letter;
        };
    }

    private int number(int radix, int mostDigits) {
        int value = 0;
        for (int i = 0; i < mostDigits && isDigit(radix); i++) {
            value = value * radix + Character.digit(take(), radix);
        }
        return value;
    }

    private boolean isDigit(int radix) {
        return Character.digit(data.peek(), radix) >= 0;
    }

    private int take() {
        int next = data.read();
        written.int8(next);
        return next;
    }

    private boolean wasWritten(byte[] text) {
        return Arrays.equals(written.array(), 0, written.size(), text, 0, text.length);
    }

    private boolean atFieldEnd() {
        int next = data.peek();
        return next == format.delimiter() || next == '\n' || next == '\r' || next == CopyData.END;
    }

    private void add(int value, Fields fields) {
        if (fields.byteCount() == rowBytes) {
            throw CopyData.tooLong(rowBytes);
        }
        fields.add(value);
    }
}
