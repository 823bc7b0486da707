/**
 * The lake: a directory in which servers keep their tables and materialized views as Hive-partitioned Parquet, and which
 * keeps what their TTLs drop. Internal.
 */
@NullMarked
package io.kdb.sql.lake;

import org.jspecify.annotations.NullMarked;
