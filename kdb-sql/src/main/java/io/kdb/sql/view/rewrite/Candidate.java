package io.kdb.sql.view.rewrite;

import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A view that may answer for a table, as one snapshot has it.
 *
 * @param input the view that it reads; absent if it reads the table
 */
record Candidate(Table view, Contents contents, @Nullable Candidate input) {
    /** Whether a view between it and the table has a schedule. */
    boolean followsSchedule() {
        return input != null && (ViewSchemas.isScheduled(input.view) || input.followsSchedule());
    }
}
