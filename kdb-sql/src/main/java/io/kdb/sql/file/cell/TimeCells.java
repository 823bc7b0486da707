package io.kdb.sql.file.cell;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.time.TimeFormat;
import io.kdb.store.column.Vector;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Times that have a date and perhaps a clock, which may be in a column of its own. One without an offset is on the
 * clock of the import's zone, and must name a single instant there.
 */
final class TimeCells extends LongCells {
    static final String OUT_OF_RANGE = "is outside the range of TIMESTAMP, the years 1678 to 2261";

    private static final LocalDateTime SERIAL_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

    /** Before this day spreadsheets count a 29 February 1900 that never was. */
    private static final int LEAST_SERIAL = 61;

    private static final int MOST_SERIAL = 200_000;
    private static final double MILLIS_PER_DAY = 86_400_000;

    private final Notation.Times notation;
    private final boolean written;
    private final TimeScanner scanner;
    private final Amounts numbers;
    private final ZoneId zone;
    private final @Nullable ClockColumn clock;
    private final KnownMinute lastMinute = new KnownMinute();
    private Cells cells = Cells.of("");
    private @Nullable String objection;

    // Zones change their offsets on whole minutes, so one look-up serves all times of a minute.
    private long knownMinute = Long.MIN_VALUE;
    private int knownOffsetSeconds;

    TimeCells(Notation notation, @Nullable ClockColumn clock) {
        this.notation = notation.times();
        this.clock = clock;
        written = notation.times().form() instanceof TimeForm.Written;
        scanner = new TimeScanner(notation.times().order());
        numbers = new Amounts(notation.numbers());
        zone = notation.times().zone();
    }

    @Override
    public Vector read(Cells rows, int column) {
        cells = rows;
        return super.read(rows, column);
    }

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        objection = null;
        if (!(written ? scanner.scan(bytes, start, end) : scanOtherForm(bytes, start, end))) {
            return false;
        }
        if (clock != null && !addClock(clock, row)) {
            return false;
        }
        long seconds = scanner.seconds();
        if (!scanner.hasOffset() && Math.floorDiv(seconds, 60) != knownMinute && !findOffset(seconds)) {
            return false;
        }
        try {
            values[row] = scanner.toNanos(scanner.hasOffset() ? 0 : knownOffsetSeconds);
            if (written && clock == null) {
                lastMinute.remember(bytes, start, end, values[row]);
            }
            return true;
        } catch (ArithmeticException _) {
            objection = OUT_OF_RANGE;
            return false;
        }
    }

    @Override
    int parseUsual(Cells rows, int column, int from) {
        int row = from;
        for (; row < rows.rows(); row++) {
            values[row] = lastMinute.read(rows.bytes(), rows.start(row, column), rows.end(row, column));
            if (values[row] == KnownMinute.OTHER) {
                break;
            }
        }
        return row;
    }

    @Override
    Complaint complaint(String text) {
        if (objection != null) {
            return Complaint.of(objection);
        }
        if (!written) {
            return Complaint.of("does not fit --time-format");
        }
        boolean dayFirst = new TimeScanner(DateOrder.DAY_FIRST).scan(text);
        if (dayFirst || new TimeScanner(DateOrder.MONTH_FIRST).scan(text)) {
            return notation.order() == DateOrder.UNKNOWN
                    ? Complaint.ofAmbiguity("is one of dates that can be read in more than one order;"
                            + " give --day-first, --month-first or --time-format")
                    : Complaint.of("is no date with the " + (dayFirst ? "month" : "day")
                            + " first, which is how the column is read");
        }
        if (DressedNumber.of(text) != null && !text.matches("(19|20)\\d{6}")) {
            return Complaint.of("is a number; if it is a time, say which kind with --time-format epoch_s, epoch_ms,"
                    + " epoch_us, epoch_ns or excel (a spreadsheet's serial date)");
        }
        return Complaint.of("is not a valid time such as 2026-09-10 or 2026-09-10T09:30:00.123+05:45;"
                + " --time-format describes other forms");
    }

    private boolean scanOtherForm(byte[] bytes, int start, int end) {
        if (notation.form() instanceof TimeForm.Formatted(TimeFormat format)) {
            try {
                TimeFormat.Reading time = format.read(Cells.text(bytes, start, end));
                ZoneId own = time.zone();
                return scanner.set(
                        time.local(), own == null ? null : own.getRules().getOffset(time.local()));
            } catch (SqlException _) {
                return false;
            }
        }
        double days = numbers.scan(bytes, start, end) ? numbers.toDouble() : 0;
        return days >= LEAST_SERIAL
                && days <= MOST_SERIAL
                && scanner.set(SERIAL_ZERO.plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS), null);
    }

    private boolean addClock(ClockColumn from, int row) {
        if (scanner.hasClock() && !scanner.isMidnight()) {
            objection = "has a time of day, though another column gives that";
            return false;
        }
        byte[] bytes = cells.bytes();
        int start = Cells.trimStart(bytes, cells.start(row, from.column()), cells.end(row, from.column()));
        int end = Cells.trimEnd(bytes, start, cells.end(row, from.column()));
        if (!scanner.scanClock(bytes, start, end, from.digits())) {
            throw new BadCellException(row, from.column(), "is not a time of day such as 09:30:15");
        }
        return true;
    }

    private boolean findOffset(long localSeconds) {
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSeconds, 0, ZoneOffset.UTC);
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() == 1) {
            knownMinute = Math.floorDiv(localSeconds, 60);
            knownOffsetSeconds = offsets.getFirst().getTotalSeconds();
            return true;
        }
        if (!scanner.hasClock()) {
            // The clocks changed at midnight, but the day still has a start.
            knownMinute = Long.MIN_VALUE;
            knownOffsetSeconds =
                    (int) (localSeconds - local.toLocalDate().atStartOfDay(zone).toEpochSecond());
            return true;
        }
        objection = (offsets.isEmpty() ? "never happened in " : "happened twice in ") + zone
                + ", where the clocks changed; the time needs an offset";
        return false;
    }
}
