package io.kdb.sql.write;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.Vector;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.agrona.collections.LongHashSet;

/** Sorts one statement's new rows into those with a free key and those without, and does with each what is asked. */
final class KeyedInsert {
    private final Destination destination;
    private final TableWriter writer;
    private final OnConflict onConflict;
    private final List<Integer> key;
    private final ProbeBuffer waiting;

    /** The rows that the transaction sees with arrival numbers from this one on are the statement's own. */
    private final long firstArrival;

    private final LongHashSet updatedArrivals = new LongHashSet();
    private long skippedRows;

    /**
     * New rows, and the rows of the table that have their keys.
     *
     * @param old the identities of those, and for DO UPDATE their columns
     * @param oldRows for the first new row with each key, its row in {@code old} or {@link KeySet#ABSENT}
     */
    private record Meeting(Batch rows, KeySet keys, Batch old, int[] oldRows) {
        int oldRow(int row) {
            return oldRows[keys.first(row)];
        }

        boolean isFree(int row) {
            return keys.first(row) == row && oldRows[row] == KeySet.ABSENT;
        }

        Batch oldOf(int[] newRows) {
            return Rows.pick(old, Arrays.stream(newRows).map(this::oldRow).toArray());
        }

        int[] where(IntPredicate test) {
            return IntStream.range(0, rows.size()).filter(test).toArray();
        }
    }

    KeyedInsert(Destination destination, TableWriter writer, OnConflict onConflict) {
        this.destination = destination;
        this.writer = writer;
        this.onConflict = onConflict;
        key = destination.constraints().key();
        waiting = new ProbeBuffer(destination.schema().types());
        firstArrival = destination.current().definition().nextArrival();
    }

    void add(Batch rows) {
        waiting.add(rows);
        if (waiting.isDue()) {
            flush();
        }
    }

    void flush() {
        if (waiting.isEmpty()) {
            return;
        }
        Meeting meeting = meet(waiting.take());
        switch (onConflict) {
            case OnConflict.DoUpdate action -> update(meeting, action);
            case OnConflict.Plain.DO_NOTHING -> {
                Batch free = Rows.filter(meeting.rows(), meeting::isFree);
                skippedRows += meeting.rows().size() - free.size();
                writer.append(free);
            }
            case OnConflict.Plain.AS_DECLARED -> {
                if (destination.constraints().deduplicates()) {
                    keepLast(meeting);
                } else {
                    requireFree(meeting);
                }
            }
        }
    }

    long skippedRows() {
        return skippedRows;
    }

    static SqlException duplicate(Destination destination, Batch keys, int row) {
        return new SqlException(
                        SqlState.UNIQUE_VIOLATION,
                        "duplicate key: table '" + destination.schema().name() + "' already has a row with "
                                + destination.describe(destination.constraints().key(), keys, row))
                .causedBy(new BrokenKeyException(destination.constraints().key(), keys, row));
    }

    private Meeting meet(Batch rows) {
        KeySet keys = new KeySet(Rows.columns(rows, key));
        List<Integer> wanted = destination.identityAnd(
                onConflict instanceof OnConflict.DoUpdate ? destination.allColumns() : List.of());
        BatchBuilder old = new BatchBuilder(destination.typesOf(wanted));
        int[] oldRows = new int[rows.size()];
        Arrays.fill(oldRows, KeySet.ABSENT);
        if (!destination.keyHashes().mayHaveAny(keys)) {
            return new Meeting(rows, keys, old.build(), oldRows);
        }
        Table table = destination.current();
        KeyProbe probe = new KeyProbe(table, key);
        probe.find(keys, wanted, (found, keyRows) -> {
            for (int i = 0; i < keyRows.length; i++) {
                oldRows[keyRows[i]] = old.size() + i;
            }
            old.append(found);
        });
        waiting.noteScanned(probe.scanned());
        destination.keyHashes().noteScan(probe, table.rowCount());
        return new Meeting(rows, keys, old.build(), oldRows);
    }

    private void requireFree(Meeting meeting) {
        int[] taken = meeting.where(row -> !meeting.isFree(row));
        if (taken.length > 0) {
            throw duplicate(destination, meeting.keys().keys(), taken[0]);
        }
        writer.append(meeting.rows());
    }

    /** Each key gets the values of its last row, at the place of its first. */
    private void keepLast(Meeting meeting) {
        Batch rows = meeting.rows();
        int[] lasts = new int[rows.size()];
        for (int row = 0; row < lasts.length; row++) {
            lasts[meeting.keys().first(row)] = row;
        }
        int[] free = meeting.where(meeting::isFree);
        if (free.length == rows.size()) {
            writer.append(rows);
            return;
        }
        int[] taken = meeting.where(row -> meeting.oldRows()[row] != KeySet.ABSENT);
        UnaryOperator<int[]> last =
                firsts -> Arrays.stream(firsts).map(row -> lasts[row]).toArray();
        writer.replace(meeting.oldOf(taken), Rows.pick(rows, last.apply(taken)));
        writer.append(Rows.pick(rows, last.apply(free)));
    }

    private void update(Meeting meeting, OnConflict.DoUpdate action) {
        int[] taken = meeting.where(row -> !meeting.isFree(row));
        for (int row : taken) {
            if (meeting.oldRow(row) == KeySet.ABSENT) {
                throw twice(meeting.rows(), row);
            }
        }
        Batch pairs = Rows.beside(meeting.oldOf(taken), Rows.pick(meeting.rows(), taken));
        Evaluator condition = Evaluators.compile(action.condition(), action.layout());
        List<Evaluator> values = action.values().stream()
                .map(value -> Evaluators.compile(value, action.layout()))
                .toList();
        Rows.each(pairs.cursor(), batch -> {
            Batch chosen = choose(batch, condition);
            skippedRows += batch.size() - chosen.size();
            if (chosen.size() > 0) {
                Batch both = Rows.columnsFrom(chosen, Destination.IDENTITY_WIDTH);
                Batch changed = new Batch(
                        both.size(),
                        values.stream().map(value -> value.evaluate(both)).toArray(Vector[]::new));
                writer.update(Rows.beside(
                        Rows.beside(Rows.columns(chosen, 0, Destination.IDENTITY_WIDTH), changed),
                        Rows.columns(both, key)));
            }
        });
        writer.append(Rows.filter(meeting.rows(), meeting::isFree));
    }

    /** The pairs that pass DO UPDATE's WHERE. */
    private Batch choose(Batch pairs, Evaluator condition) {
        Batch both = Rows.columnsFrom(pairs, Destination.IDENTITY_WIDTH);
        Vector passes = condition.evaluate(both).flat(pairs.size());
        IntPredicate isChosen = row -> !passes.isNull(row) && passes.getLong(row) != 0;
        for (int row = 0; row < pairs.size(); row++) {
            long arrival = pairs.column(Destination.ARRIVAL).getLong(row);
            if (arrival >= firstArrival || updatedArrivals.contains(arrival)) {
                throw twice(both, row);
            }
            if (isChosen.test(row)) {
                updatedArrivals.add(arrival);
            }
        }
        return Rows.filter(pairs, isChosen);
    }

    private SqlException twice(Batch rows, int row) {
        return new SqlException(
                SqlState.CARDINALITY_VIOLATION,
                "ON CONFLICT DO UPDATE cannot affect a row a second time: the statement has more than one row with "
                        + destination.describe(key, Rows.columns(rows, key), row));
    }
}
