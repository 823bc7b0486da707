/**
 * Change feeds: the rows of a table or a materialized view, and then what each commit does to them, for any number of
 * subscribers. Internal.
 */
@NullMarked
package io.kdb.sql.feed;

import org.jspecify.annotations.NullMarked;
