/**
 * Which rows of a query's result some changes to its tables can have touched. It reads plans and changes, and knows nothing
 * of how a view is stored. Internal.
 */
@NullMarked
package io.kdb.sql.view.impact;

import org.jspecify.annotations.NullMarked;
