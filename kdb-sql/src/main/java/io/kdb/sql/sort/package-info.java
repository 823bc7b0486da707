/** Putting rows that are held in memory in order. Internal. */
@NullMarked
package io.kdb.sql.sort;

import org.jspecify.annotations.NullMarked;
