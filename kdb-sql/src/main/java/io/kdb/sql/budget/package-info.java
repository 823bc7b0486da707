/** Counts memory against limits, from the first byte of a statement's text to its last row. */
@NullMarked
package io.kdb.sql.budget;

import org.jspecify.annotations.NullMarked;
