package io.kdb.sql.stream;

import io.kdb.sql.constraint.ForeignKey;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/**
 * Commits records with their rejects. It writes them in <i>runs</i>, each of which ends as its records would have, one by
 * one. A run that is refused, or of which that is not sure, is undone and tried at half the length, so only a record on
 * its own is ever rejected. A run that succeeds doubles the length, which keeps the work linear however many are bad.
 */
public final class RecordWriter {
    private static final int LONGEST_RUN = 1 << 20;
    private static final long COMMIT_BYTES = 16 << 20;

    /** The classes of SQLSTATE that tell of the server: conflicts, resources, its state, its operator, and damage. */
    private static final Set<String> SERVER_FAULTS = Set.of("40", "53", "55", "57", "58", "XX");

    private final Store store;
    private final Map<String, RecordFormat> formatsByTopic;
    private final RejectsTable rejectsTable;
    private final Set<String> tables = new HashSet<>();
    private int runLength = LONGEST_RUN;

    /**
     * What a commit is to hold.
     *
     * @param records it takes the first of them, and at least one if there is any
     * @param losses further rows for the rejects table
     * @param progress notes in the transaction how many records it holds
     */
    public record Request(List<StreamRecord> records, List<Reject> losses, ObjIntConsumer<Transaction> progress) {}

    /** What a commit held. The records include the rejected ones. */
    public record Outcome(int records, long rows, int rejected) {}

    public RecordWriter(Store store, Map<String, RecordFormat> formatsByTopic) {
        this.store = store;
        this.formatsByTopic = formatsByTopic;
        rejectsTable = new RejectsTable(store.tableLimits().textBytes());
    }

    /** The tables that its records have named so far. */
    public List<String> tables() {
        return List.copyOf(tables);
    }

    /** Makes one commit. A failure is the server's, and no record's. */
    public Outcome write(Request request, FunctionContext functions, Runnable checkCancelled) {
        try (Commit commit = new Commit(request, functions, checkCancelled)) {
            return commit.run();
        }
    }

    private static boolean isFaultOfRecord(RuntimeException failure) {
        return switch (failure) {
            case SqlException sql -> !SERVER_FAULTS.contains(sql.state().code().substring(0, 2));
            case StoreException refusal ->
                refusal.kind() == StoreException.Kind.INVALID || refusal.kind() == StoreException.Kind.TOO_WIDE;
            default -> false;
        };
    }

    private final class Commit implements AutoCloseable {
        private final Request request;
        private final List<StreamRecord> records;
        private final FunctionContext functions;
        private final Runnable checkCancelled;
        private final List<Reject> rejects = new ArrayList<>();
        private Transaction transaction = store.begin();
        private int taken;
        private long rows;
        private boolean isComplete;

        Commit(Request request, FunctionContext functions, Runnable checkCancelled) {
            this.request = request;
            this.functions = functions;
            this.checkCancelled = checkCancelled;
            int count = 0;
            for (long bytes = 0; count < request.records().size() && bytes < COMMIT_BYTES; count++) {
                bytes += request.records().get(count).value().length;
            }
            records = request.records().subList(0, count);
        }

        Outcome run() {
            while (taken < records.size() && !isComplete) {
                checkCancelled.run();
                take(nextRun());
            }
            int rejected = rejects.size();
            rejects.addAll(request.losses());
            rejectsTable.write(transaction, rejects, functions);
            request.progress().accept(transaction, taken);
            transaction.commit();
            return new Outcome(taken, rows, rejected);
        }

        private List<StreamRecord> nextRun() {
            String topic = records.get(taken).topic();
            int end = taken + 1;
            while (end < records.size()
                    && end - taken < runLength
                    && records.get(end).topic().equals(topic)) {
                end++;
            }
            return records.subList(taken, end);
        }

        private void take(List<StreamRecord> run) {
            try {
                RecordFormat.Parsed parsed = parse(run);
                if (run.size() > 1 && !actsAsOneByOne(run, parsed)) {
                    runLength = run.size() / 2;
                } else if (parsed.reshapes() && rows > 0) {
                    // A transaction cannot reshape a table that it has written to.
                    isComplete = true;
                } else {
                    rows += write(parsed);
                    taken += run.size();
                    runLength = Math.min(LONGEST_RUN, 2 * runLength);
                    isComplete = parsed.reshapes();
                }
            } catch (RuntimeException e) {
                boolean lacksMemory = e instanceof SqlException sql && sql.state() == SqlState.OUT_OF_MEMORY;
                if (run.size() > 1 && (lacksMemory || isFaultOfRecord(e))) {
                    runLength = run.size() / 2;
                } else if (isFaultOfRecord(e)) {
                    rejects.add(new Reject(run.getFirst(), String.valueOf(e.getMessage())));
                    taken++;
                    runLength = 1;
                } else if (lacksMemory) {
                    StreamRecord record = run.getFirst();
                    throw ((SqlException) e)
                            .within("topic '%s', partition %d, offset %d"
                                    .formatted(record.topic(), record.partition(), record.offset()));
                } else {
                    throw e;
                }
            }
        }

        private RecordFormat.Parsed parse(List<StreamRecord> run) {
            RecordFormat format =
                    Objects.requireNonNull(formatsByTopic.get(run.getFirst().topic()));
            RecordFormat.Parsed parsed = format.parse(run, transaction.base(), functions);
            if (parsed.tables().stream().anyMatch(table -> table.name().equalsIgnoreCase(RejectsTable.NAME))) {
                throw new SqlException(
                        SqlState.WRONG_OBJECT_TYPE, "table '" + RejectsTable.NAME + "' takes only rejected records");
            }
            if (!parsed.reshapes()) {
                parsed.tables().forEach(table -> tables.add(table.name()));
            }
            return parsed;
        }

        /**
         * False where a later record could make up for an earlier one: by deciding on a new column, by bringing its parent
         * row, or by replacing its row before that is checked for a parent or for the length of its texts.
         */
        private boolean actsAsOneByOne(List<StreamRecord> run, RecordFormat.Parsed parsed) {
            if (parsed.reshapes()) {
                return false;
            }
            Snapshot snapshot = transaction.base();
            List<TableSchema> written = parsed.tables();
            for (TableSchema table : written) {
                TableConstraints constraints = TableConstraints.of(table);
                Table child = Objects.requireNonNull(snapshot.table(table.name()));
                for (ForeignKey key : constraints.foreignKeys()) {
                    if (constraints.deduplicates()
                            || written.contains(key.parent(snapshot, child).schema())) {
                        return false;
                    }
                }
                if (constraints.deduplicates()
                        && run.stream().anyMatch(each -> each.value().length > rejectsTable.maxTextBytes())) {
                    return false;
                }
            }
            return true;
        }

        /** Leaves nothing behind if it fails. The first run needs no savepoint, and is mostly the only one. */
        private long write(RecordFormat.Parsed parsed) {
            Transaction.Savepoint before = rows == 0 ? null : transaction.savepoint();
            try {
                return parsed.writeTo(transaction, checkCancelled);
            } catch (RuntimeException e) {
                if (before == null) {
                    transaction.close();
                    transaction = store.begin();
                } else {
                    transaction.rollBackTo(before);
                }
                throw e;
            }
        }

        @Override
        public void close() {
            transaction.close();
        }
    }
}
