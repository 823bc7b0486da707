/** The immutable state that a reader sees: tables, their partitions, and scans over them. Internal. */
@NullMarked
package io.kdb.store.table;

import org.jspecify.annotations.NullMarked;
