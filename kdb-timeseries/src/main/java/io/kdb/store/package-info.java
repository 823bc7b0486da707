/** A database directory at work: transactions, snapshots, recovery and background upkeep. Internal. */
@NullMarked
package io.kdb.store;

import org.jspecify.annotations.NullMarked;
