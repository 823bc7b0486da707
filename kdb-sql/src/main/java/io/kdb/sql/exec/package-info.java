/** Runs plans: batch by batch, in independent parts on all cores, within a query's limits. Internal. */
@NullMarked
package io.kdb.sql.exec;

import org.jspecify.annotations.NullMarked;
