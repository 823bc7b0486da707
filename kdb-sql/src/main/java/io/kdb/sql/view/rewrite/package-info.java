/**
 * Answers a query on a table from the table's materialized views, for the times at which they give the same, and from the
 * table for the rest.
 */
@NullMarked
package io.kdb.sql.view.rewrite;

import org.jspecify.annotations.NullMarked;
