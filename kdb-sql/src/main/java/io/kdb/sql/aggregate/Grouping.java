package io.kdb.sql.aggregate;

import java.util.Arrays;
import org.agrona.BitUtil;

/**
 * The group of each row of a batch. Rows that are stored by symbol and time fall into a few long runs, and then an
 * accumulator reduces whole slices; otherwise it goes row by row. Either form can be read, whichever was set.
 */
public final class Grouping {
    private int size;
    private int runCount;
    private int[] runEnds = {};
    private int[] runGroups = {};
    private int[] groups = {};
    private boolean expanded;

    /** Run {@code r} ends before row {@code ends[r]} and belongs to {@code groups[r]}. A group may have several. */
    public void setRuns(int count, int[] ends, int[] groups) {
        size = ends[count - 1];
        runCount = count;
        runEnds = ends;
        runGroups = groups;
        expanded = false;
    }

    /** Starts a batch without runs, and returns the array in which to put each row's group. */
    public int[] setRows(int rows) {
        size = rows;
        runCount = 0;
        expanded = true;
        return roomForRows();
    }

    public int size() {
        return size;
    }

    /** How many runs there are, or 0 where the rows are best taken one by one. */
    public int runCount() {
        return runCount;
    }

    public int runStart(int run) {
        return run == 0 ? 0 : runEnds[run - 1];
    }

    public int runEnd(int run) {
        return runEnds[run];
    }

    public int runGroup(int run) {
        return runGroups[run];
    }

    public int[] runEnds() {
        return runEnds;
    }

    public int[] runGroups() {
        return runGroups;
    }

    /** The group of each row. */
    public int[] groups() {
        if (!expanded) {
            roomForRows();
            for (int run = 0; run < runCount; run++) {
                Arrays.fill(groups, runStart(run), runEnds[run], runGroups[run]);
            }
            expanded = true;
        }
        return groups;
    }

    private int[] roomForRows() {
        if (groups.length < size) {
            groups = new int[BitUtil.findNextPositivePowerOfTwo(size)];
        }
        return groups;
    }
}
