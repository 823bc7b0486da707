package io.kdb.sql.aggregate;

import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.agrona.BitUtil;

/**
 * The group of each row of a batch. Rows that are stored by symbol and time fall into a few long runs, and then an
 * accumulator reduces whole slices; otherwise it goes row by row. Either form can be read, whichever was set.
 */
public final class Grouping {
    /** Below this mean length, finding a run's end among selected rows costs more than the run saves. */
    private static final int USEFUL_RUN = 16;

    private final VectorBuffer ownEnds = new VectorBuffer();
    private final VectorBuffer ownGroups = new VectorBuffer();
    private int size;
    private int runCount;
    private int[] runEnds = {};
    private int[] runGroups = {};
    private int[] groups = {};
    private boolean expanded;
    private boolean runsAreNew;
    private boolean runsAreWhole;

    /** Run {@code r} ends before row {@code ends[r]} and belongs to {@code groups[r]}. A group may have several. */
    public void setRuns(int count, int[] ends, int[] groups) {
        size = ends[count - 1];
        runCount = count;
        runEnds = ends;
        runGroups = groups;
        expanded = false;
        runsAreNew = false;
        runsAreWhole = false;
    }

    /** Takes the runs of another grouping, in arrays of its own. */
    public void copyRuns(Grouping other) {
        int count = other.runCount;
        setRuns(count, other.runEnds, other.runGroups);
        runEnds = ownEnds.codes(count);
        runGroups = ownGroups.codes(count);
        System.arraycopy(other.runEnds, 0, runEnds, 0, count);
        System.arraycopy(other.runGroups, 0, runGroups, 0, count);
        runsAreNew = other.runsAreNew;
    }

    /** Is told how many groups this batch has added. */
    public void noteNewGroups(int count) {
        runsAreNew = count > 0 && count == runCount;
    }

    /** Whether each run is the first of its group. Those groups then have consecutive numbers, and nothing to compare with. */
    public boolean runsAreNew() {
        return runsAreNew;
    }

    /** Is told that no later row will join the new groups of its runs, and that nobody will ask for their states. */
    public void noteNothingFollows() {
        runsAreWhole = runsAreNew;
    }

    /** Whether each run is all of its group, so that only what gives the result need be kept. */
    boolean runsAreWhole() {
        return runsAreWhole;
    }

    /** Starts a batch without runs, and returns the array in which to put each row's group. */
    public int[] setRows(int rows) {
        size = rows;
        runCount = 0;
        expanded = true;
        runsAreNew = false;
        runsAreWhole = false;
        return roomForRows();
    }

    /** Takes the groups of some rows of another grouping, given in rising order. Long runs stay runs. */
    public void select(Grouping all, int[] rows, int count) {
        if (all.runCount == 0 || (all.runCount > 1 && count < USEFUL_RUN * all.runCount)) {
            int[] allGroups = all.groups();
            int[] own = setRows(count);
            for (int i = 0; i < count; i++) {
                own[i] = allGroups[rows[i]];
            }
            return;
        }
        int[] ends = ownEnds.codes(all.runCount);
        int[] kept = ownGroups.codes(all.runCount);
        int runs = 0;
        for (int run = 0, from = 0; from < count; run++) {
            int found = Arrays.binarySearch(rows, from, count, all.runEnds[run]);
            int to = found >= 0 ? found : -found - 1;
            if (to > from) {
                ends[runs] = to;
                kept[runs++] = all.runGroups[run];
            }
            from = to;
        }
        setRuns(runs, ends, kept);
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
