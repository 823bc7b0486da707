/** Instants, intervals and time buckets, and their text forms. Internal. */
@NullMarked
package io.kdb.sql.time;

import org.jspecify.annotations.NullMarked;
