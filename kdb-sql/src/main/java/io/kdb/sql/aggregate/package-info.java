/** Aggregate functions and their mergeable states. Internal. */
@NullMarked
package io.kdb.sql.aggregate;

import org.jspecify.annotations.NullMarked;
