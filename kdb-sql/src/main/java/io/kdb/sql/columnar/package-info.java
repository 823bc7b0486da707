/** What Parquet and Arrow have in common: the columns of a file, and the digits of its times. */
@NullMarked
package io.kdb.sql.columnar;

import org.jspecify.annotations.NullMarked;
