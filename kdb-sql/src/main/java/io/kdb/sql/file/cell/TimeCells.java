package io.kdb.sql.file.cell;

import io.kdb.sql.time.Nanos;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** ISO times. One without an offset is on the clock of the import's zone, and must name a single instant there. */
final class TimeCells extends LongCells {
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+");
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    private static final String EXAMPLES = "2026-09-10 or 2026-09-10T09:30:00.123+05:45";

    private final TimeScanner scanner = new TimeScanner();
    private final ZoneId zone;
    private @Nullable String objection;

    // Zones change their offsets on whole minutes, so one look-up serves all times of a minute.
    private long knownMinute = Long.MIN_VALUE;
    private int knownOffsetSeconds;

    TimeCells(Notation notation) {
        zone = notation.zone();
    }

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        objection = null;
        if (!scanner.scan(bytes, start, end)) {
            return false;
        }
        long seconds = scanner.seconds();
        if (!scanner.hasOffset()) {
            if (Math.floorDiv(seconds, 60) != knownMinute && !findOffset(seconds)) {
                return false;
            }
            seconds -= knownOffsetSeconds;
        }
        try {
            values[row] = Math.addExact(Math.multiplyExact(seconds, Nanos.SECOND), scanner.nanos());
            return true;
        } catch (ArithmeticException _) {
            objection = "is outside the range of TIMESTAMP, the years 1678 to 2261";
            return false;
        }
    }

    @Override
    String complaint(String text) {
        if (objection != null) {
            return objection;
        }
        if (NUMBER.matcher(text).matches() && !OtherForms.isTime(text)) {
            return "is a number, and epoch times are not supported yet; write it as " + EXAMPLES;
        }
        if (OtherForms.isTime(text) && !ISO_DATE.matcher(text).matches()) {
            return "is a form of date that is not supported yet; write it as " + EXAMPLES;
        }
        return "is not a valid time such as " + EXAMPLES;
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
