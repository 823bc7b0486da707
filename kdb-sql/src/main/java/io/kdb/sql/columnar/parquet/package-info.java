/** Writes Parquet. The library knows the file's structures; pages are encoded here, from whole columns. */
@NullMarked
package io.kdb.sql.columnar.parquet;

import org.jspecify.annotations.NullMarked;
