/** Computes bound expressions for batches of rows. Internal. */
@NullMarked
package io.kdb.sql.eval;

import org.jspecify.annotations.NullMarked;
