package io.kdb.sql.file.cell;

import io.kdb.store.column.DataType;

/** Whole numbers, also when written as 12.0 or 1e6. */
final class IntegerCells extends LongCells {
    private final DataType type;
    private final Amounts scanner;
    private final boolean allowsCodes;
    private final boolean narrow;
    private boolean wasNumber;

    IntegerCells(DataType type, Notation notation, boolean allowsCodes) {
        this.type = type;
        this.scanner = new Amounts(notation.numbers());
        this.allowsCodes = allowsCodes;
        this.narrow = type.equals(DataType.INT);
    }

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        wasNumber = scanner.scan(bytes, start, end);
        if (!wasNumber || isCode()) {
            return false;
        }
        try {
            long value = scanner.toLong();
            values[row] = value;
            return !narrow || value == (int) value;
        } catch (ArithmeticException _) {
            return false;
        }
    }

    /** Up to eight digits, with no leading zero. */
    @Override
    int parseUsual(Cells cells, int column, int from) {
        byte[] bytes = cells.bytes();
        int row = from;
        for (; row < cells.rows(); row++) {
            int start = cells.start(row, column);
            int length = cells.end(row, column) - start;
            long word = Words.read(bytes, start) ^ (Words.ONES * '0');
            long digits = word << (Byte.SIZE * (Long.BYTES - length));
            if (length < 1 || length > Long.BYTES || Words.aboveNine(digits) != 0 || ((byte) word == 0 && length > 1)) {
                break;
            }
            values[row] = Words.toNumber(digits);
        }
        return row;
    }

    @Override
    Complaint complaint(String text) {
        if (!wasNumber) {
            return scanner.complaint(text);
        }
        if (isCode()) {
            return Complaint.of("looks like a code, which a number would not give back");
        }
        boolean whole = scanner.toDecimal().stripTrailingZeros().scale() <= 0;
        return Complaint.of(whole ? "is out of range for " + type : "has a fraction, which " + type + " cannot hold");
    }

    private boolean isCode() {
        return scanner.mayBeCode() && !allowsCodes;
    }
}
