package io.kdb.sql.file.cell;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Times as a count since 1970, which may have a fraction. One among them may be written out, with its offset. */
final class EpochCells extends LongCells {
    private final TimeForm.Epoch form;
    private final NumberScanner scanner;
    private final TimeScanner written = new TimeScanner(DateOrder.UNKNOWN);
    private boolean wasLikely;

    EpochCells(TimeForm.Epoch form, DecimalMark mark) {
        this.form = form;
        scanner = new NumberScanner(mark == DecimalMark.COMMA);
    }

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        wasLikely = scanner.scan(bytes, start, end);
        try {
            if (!wasLikely) {
                return parseWritten(bytes, start, end, row);
            }
            long unit = form.unit().nanos;
            values[row] = scanner.isInteger()
                    ? Math.multiplyExact(scanner.toLong(), unit)
                    : scanner.toDecimal()
                            .multiply(BigDecimal.valueOf(unit))
                            .setScale(0, RoundingMode.HALF_UP)
                            .longValueExact();
            wasLikely = !form.guessed() || TimeForm.Unit.NS.isLikely((double) values[row]);
            return wasLikely;
        } catch (ArithmeticException _) {
            wasLikely = !form.guessed();
            return false;
        }
    }

    private boolean parseWritten(byte[] bytes, int start, int end, int row) {
        if (!written.scan(bytes, start, end) || !written.hasOffset()) {
            return false;
        }
        values[row] = written.toNanos(0);
        return true;
    }

    @Override
    Complaint complaint(String text) {
        if (wasLikely) {
            return Complaint.of(TimeCells.OUT_OF_RANGE);
        }
        String counts = form.unit().plural + " since 1970";
        return Complaint.of(
                form.guessed()
                        ? "is unlike the column's other times, which are " + counts + "; --time-format "
                                + form.unit().option() + " reads every number so"
                        : "is not a number of " + counts);
    }
}
