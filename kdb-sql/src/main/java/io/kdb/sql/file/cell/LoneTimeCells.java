package io.kdb.sql.file.cell;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times that are each read by themselves, since no survey has seen their column: written out, or as counts since 1970. */
final class LoneTimeCells extends LongCells {
    private final TimeCells written;
    private final Map<TimeForm.Unit, EpochCells> counts = new EnumMap<>(TimeForm.Unit.class);
    private final TimeForm.@Nullable Unit givenUnit;
    private final NumberScanner number = new NumberScanner(false);
    private boolean wasNumber;

    LoneTimeCells(Notation notation, TimeForm.@Nullable Unit givenUnit) {
        this.givenUnit = givenUnit;
        written = new TimeCells(notation, null);
        written.allocate(1);
        for (TimeForm.Unit unit : TimeForm.Unit.values()) {
            EpochCells cells = new EpochCells(new TimeForm.Epoch(unit, false), DecimalMark.POINT);
            cells.allocate(1);
            counts.put(unit, cells);
        }
    }

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        wasNumber = number.scan(bytes, start, end);
        LongCells reader = wasNumber ? counts.get(givenUnit == null ? likelyUnit() : givenUnit) : written;
        if (reader == null || !reader.parse(bytes, start, end, 0)) {
            return false;
        }
        values[row] = reader.values[0];
        return true;
    }

    @Override
    Complaint complaint(String text) {
        if (!wasNumber) {
            return Complaint.of("is not one clear time such as 2026-09-10T09:30:00.123+05:45, between 1678 and 2261");
        }
        return Complaint.of(
                givenUnit == null
                        ? "is no time between 1973 and 2103 in any unit; --kafka-precision names the unit"
                        : TimeCells.OUT_OF_RANGE);
    }

    private TimeForm.@Nullable Unit likelyUnit() {
        double count = number.toDouble();
        for (TimeForm.Unit unit : counts.keySet()) {
            if (unit.isLikely(count)) {
                return unit;
            }
        }
        return null;
    }
}
