package io.kdb.sql.group;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.RunVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each distinct key a number, from 0 up, and finds the number of each row of a batch.
 *
 * <p>It asks the hash table as seldom as the batch allows: once if all of the key is constant, once for each run of
 * equal keys, or not at all where the columns have so few values that they index an array.
 */
public final class Grouper {
    /** The mean length from which runs are worth reducing as slices. */
    private static final int USEFUL_RUN = 4;

    private static final int SAMPLE_ROWS = 9;

    private final KeyColumn[] columns;
    /** A word for each column, then a bit for each that is set for NULL. */
    private final long[] key;

    private final GroupTable table;
    private final CellIndex cells;
    private final Grouping grouping = new Grouping();
    /** The indexes of the columns that are not constant in this batch. */
    private final int[] varying;

    /** Whether the key is one symbol. Its codes are dense, so even runs are found by their cells, and nothing is hashed. */
    private final boolean isOneSymbol;

    private boolean runsHaveCells;
    private int varyingCount;
    private final VectorBuffer runEnds = new VectorBuffer();
    private final VectorBuffer runGroups = new VectorBuffer();
    private final VectorBuffer changes = new VectorBuffer();

    /** @param expectedGroups only sizes the table */
    public Grouper(List<DataType> types, int expectedGroups) {
        columns = types.stream().map(KeyColumn::new).toArray(KeyColumn[]::new);
        key = new long[columns.length + Math.ceilDiv(columns.length, Long.SIZE)];
        table = new GroupTable(key.length, expectedGroups);
        cells = new CellIndex(columns, table);
        varying = new int[columns.length];
        isOneSymbol = types.equals(List.of(DataType.SYMBOL));
    }

    /** How many groups there are so far. */
    public int size() {
        return table.size();
    }

    /** Forgets the groups, so that numbers start from 0 again. */
    public void clear() {
        table.clear();
        cells.clear();
    }

    /** About how much of the heap the keys take. */
    public long bytes() {
        long bytes = table.bytes() + cells.bytes();
        for (KeyColumn column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** The groups of a batch's rows, valid until the next call. */
    public Grouping group(Vector[] keys, int size) {
        int groupsBefore = size();
        varyingCount = 0;
        for (int i = 0; i < columns.length; i++) {
            columns[i].load(keys[i], size);
            if (size == 1 || columns[i].isConstant()) {
                setKey(i, 0);
            } else {
                varying[varyingCount++] = i;
            }
        }
        if (varyingCount == 0) {
            runsHaveCells = isOneSymbol && cells.admit(size);
            runEnds.codes(1)[0] = size;
            runGroups.codes(1)[0] = groupOf(0);
            grouping.setRuns(1, runEnds.codes(1), runGroups.codes(1));
        } else if (varyingCount == 1 && keys[varying[0]] instanceof RunVector runs) {
            groupByGivenRun(runs);
        } else if (startsWithRuns(size) || !groupByCell(size)) {
            runsHaveCells = isOneSymbol && cells.admit(size);
            groupByRun(keys[varying[0]], size);
        }
        grouping.noteNewGroups(size() - groupsBefore);
        return grouping;
    }

    /** The group of each of a batch's rows, or -1 where it has none: it adds no group. Valid until the next call. */
    public int[] find(Vector[] keys, int size) {
        long[][] words = new long[columns.length][];
        for (int i = 0; i < columns.length; i++) {
            columns[i].load(keys[i], size);
            words[i] = columns[i].words().values();
            varying[i] = i;
        }
        varyingCount = columns.length;
        table.hashAll();
        table.prefetch(keyOf(0), Arrays.copyOf(words, key.length), size, changes);
        int[] groups = grouping.setRows(size);
        for (int row = 0; row < size; row++) {
            groups[row] = table.find(keyOf(row));
        }
        return groups;
    }

    /** One column of the keys of {@code count} groups, starting at {@code from}. */
    public FlatVector keys(int column, int from, int count, VectorBuffer into) {
        long[] words = into.longs(count);
        boolean[] nulls = into.nulls(count);
        int marks = columns.length + column / Long.SIZE;
        for (int i = 0; i < count; i++) {
            words[i] = table.word(from + i, column);
            nulls[i] = (table.word(from + i, marks) >>> column & 1) != 0;
        }
        return columns[column].values(words, Values.marksIfAny(nulls, count), count, into);
    }

    private void setKey(int column, int row) {
        key[column] = columns[column].word(row);
        int marks = columns.length + column / Long.SIZE;
        key[marks] = columns[column].isNull(row) ? key[marks] | 1L << column : key[marks] & ~(1L << column);
    }

    private int groupOf(int row) {
        if (runsHaveCells) {
            return groupIn(cells.groupOfCell(), cells.cellOfRow(row), row);
        }
        cells.bypass();
        return table.groupOfNext(keyOf(row));
    }

    private int groupIn(int[] groupOfCell, int cell, int row) {
        int group = groupOfCell[cell];
        if (group == CellIndex.UNKNOWN) {
            group = cells.isComplete() ? table.append(keyOf(row)) : table.groupOf(keyOf(row));
            groupOfCell[cell] = group;
        }
        return group;
    }

    private long[] keyOf(int row) {
        for (int i = 0; i < varyingCount; i++) {
            setKey(varying[i], row);
        }
        return key;
    }

    private void groupByGivenRun(RunVector runs) {
        int column = varying[0];
        int[] groups = runGroups.codes(runs.runs());
        setKey(column, 0);
        cells.bypass();
        table.groupsOfNext(key, column, runs.values(), runs.runs(), groups);
        grouping.setRuns(runs.runs(), runs.ends(), groups);
    }

    private boolean startsWithRuns(int size) {
        int changeCount = 0;
        for (int i = 0; i < varyingCount; i++) {
            KeyColumn column = columns[varying[i]];
            for (int row = 1; row < Math.min(size, SAMPLE_ROWS); row++) {
                changeCount += column.word(row) == column.word(row - 1) ? 0 : 1;
            }
        }
        return changeCount * USEFUL_RUN < SAMPLE_ROWS;
    }

    private boolean groupByCell(int size) {
        int[] cellOfRow = cells.cells(size);
        if (cellOfRow == null) {
            return false;
        }
        int[] groupOfCell = cells.groupOfCell();
        int[] groups = grouping.setRows(size);
        for (int row = 0; row < size; row++) {
            groups[row] = groupIn(groupOfCell, cellOfRow[row], row);
        }
        return true;
    }

    private void groupByRun(Vector firstVarying, int size) {
        int[] ends = runEnds.codes(size);
        int count = varyingCount == 1
                        && firstVarying instanceof PackedVector packed
                        && packed.packing().isNarrow()
                        && packed.packing().ascending()
                ? packed.runEnds(ends)
                : findRunEnds(size, ends);
        if (count * USEFUL_RUN <= size) {
            int[] groups = runGroups.codes(count);
            for (int run = 0; run < count; run++) {
                groups[run] = groupOf(ends[run] - 1);
            }
            grouping.setRuns(count, ends, groups);
            return;
        }
        long[][] words = new long[key.length][];
        for (int i = 0; i < varyingCount; i++) {
            words[varying[i]] = columns[varying[i]].words().values();
        }
        table.prefetch(key, words, size, changes);
        int[] groups = grouping.setRows(size);
        for (int run = 0, row = 0; run < count; run++) {
            int group = groupOf(row);
            while (row < ends[run]) {
                groups[row++] = group;
            }
        }
    }

    private int findRunEnds(int size, int[] ends) {
        long[] changed = changes.longs(size);
        Arrays.fill(changed, 0, size, 0);
        for (int i = 0; i < varyingCount; i++) {
            LongVector vector = columns[varying[i]].words();
            long[] words = vector.values();
            for (int row = 1; row < size; row++) {
                changed[row] |= words[row] ^ words[row - 1];
            }
            boolean[] nulls = vector.nulls();
            for (int row = 1; nulls != null && row < size; row++) {
                changed[row] |= nulls[row] == nulls[row - 1] ? 0 : 1;
            }
        }
        int count = 0;
        for (int row = 1; row < size; row++) {
            if (changed[row] != 0) {
                ends[count++] = row;
            }
        }
        ends[count] = size;
        return count + 1;
    }
}
