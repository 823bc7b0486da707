package io.kdb.sql.stream;

import io.kdb.sql.function.FunctionContext;
import io.kdb.store.Transaction;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import java.util.List;

/** How the records of a topic become rows. */
public interface RecordFormat {
    /** Reads records for the tables of a snapshot. Bad ones may be refused here, or only as they are written. */
    Parsed parse(List<StreamRecord> records, Snapshot snapshot, FunctionContext functions);

    /** Records that are ready to be written, once. */
    interface Parsed {
        /** The tables that get rows, as they will be. */
        List<TableSchema> tables();

        /** Whether a table must be created or widened. */
        boolean reshapes();

        /** Returns the number of rows. */
        long writeTo(Transaction transaction, Runnable checkCancelled);
    }
}
