package io.kdb.sql.view.rewrite;

import io.kdb.store.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A view that may answer for a table, as one snapshot has it.
 *
 * @param input the view that it reads; absent if it reads the table
 */
record Candidate(Table view, Contents contents, @Nullable Candidate input) {}
