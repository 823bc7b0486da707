package io.kdb.sql.file.cell;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the written dates and clocks of a column show of their notation. */
final class DateSurvey {
    private final TimeScanner dayFirst = new TimeScanner(DateOrder.DAY_FIRST);
    private final TimeScanner monthFirst = new TimeScanner(DateOrder.MONTH_FIRST);

    long dates;

    /** The dates that have a time of day, other than midnight. */
    long withClock;

    /** Times of day that have no date. */
    long clocks;

    private long forDayFirst;
    private long forMonthFirst;
    private long ordered;
    private long withOffset;
    private boolean hasSlashesOrDashes;
    private boolean hasShortYears;

    // How often a row's last number, and one of its other two, differs from that of the row before.
    private @Nullable LocalDate previous;
    private long yearChanges;
    private long dayChanges;
    private long monthChanges;

    /** Counts a cell if it is a date, even an impossible one. */
    boolean addDate(byte[] bytes, int start, int end) {
        boolean byDay = dayFirst.scan(bytes, start, end);
        boolean byMonth = (!byDay || dayFirst.followsOrder()) && monthFirst.scan(bytes, start, end);
        if (!byDay && !byMonth && !DateScanner.resemblesDate(Cells.text(bytes, start, end))) {
            return false;
        }
        dates++;
        TimeScanner time = byDay ? dayFirst : monthFirst;
        if (byDay || byMonth) {
            withClock += time.isMidnight() ? 0 : 1;
            withOffset += time.hasOffset() ? 1 : 0;
            hasShortYears |= time.hasShortYear();
        }
        if ((byDay || byMonth) && time.followsOrder()) {
            ordered++;
            forDayFirst += byMonth ? 0 : 1;
            forMonthFirst += byDay ? 0 : 1;
            hasSlashesOrDashes |= bytes[start + 1] != '.' && bytes[start + 2] != '.';
            addChanges(time.date());
        }
        return true;
    }

    /** Counts a cell if it is a time of day with a colon. */
    boolean addClock(byte[] bytes, int start, int end) {
        boolean isClock = dayFirst.scanClock(bytes, start, end, 0);
        clocks += isClock ? 1 : 0;
        return isClock;
    }

    /** Whether any date needs an order of day and month. */
    boolean needsOrder() {
        return ordered > 0;
    }

    /** The order that most of the dates prove, if any does. */
    DateOrder provenOrder() {
        if (forDayFirst + forMonthFirst == 0 || mayStartWithYear()) {
            return DateOrder.UNKNOWN;
        }
        return forDayFirst >= forMonthFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** The order of a column that proves none, given the one that the file's others prove. */
    DateOrder likelyOrder(DateOrder ofOthers) {
        if (mayStartWithYear()) {
            return DateOrder.UNKNOWN;
        }
        boolean dotted = ordered > 0 && !hasSlashesOrDashes;
        return ofOthers == DateOrder.UNKNOWN && dotted ? DateOrder.DAY_FIRST : ofOthers;
    }

    List<String> remarks(DateOrder order) {
        List<String> remarks = new ArrayList<>();
        if (ordered > 0 && order != DateOrder.UNKNOWN) {
            remarks.add("dates are read with the " + (order == DateOrder.DAY_FIRST ? "day" : "month") + " first");
        }
        if (hasShortYears) {
            remarks.add("years of two digits are read as 1970 to 2069");
        }
        if (withOffset > 0 && withOffset < dates) {
            remarks.add("only some times have an offset, and the others are read in the zone of --timezone, or UTC");
        }
        return remarks;
    }

    /** In 26-09-10, 26-09-11 and so on, the number that changes most is hardly the year. */
    private boolean mayStartWithYear() {
        return hasShortYears && yearChanges > Math.max(dayChanges, monthChanges);
    }

    private void addChanges(LocalDate date) {
        if (previous != null) {
            yearChanges += date.getYear() == previous.getYear() ? 0 : 1;
            monthChanges += date.getMonth() == previous.getMonth() ? 0 : 1;
            dayChanges += date.getDayOfMonth() == previous.getDayOfMonth() ? 0 : 1;
        }
        previous = date;
    }
}
