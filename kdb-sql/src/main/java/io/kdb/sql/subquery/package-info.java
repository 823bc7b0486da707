/** Gives the subqueries in a plan's expressions their values while the query runs. Internal. */
@NullMarked
package io.kdb.sql.subquery;

import org.jspecify.annotations.NullMarked;
