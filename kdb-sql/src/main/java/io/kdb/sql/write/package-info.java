/**
 * The one way by which rows enter, change in and leave a table, and all that is checked on that way: NOT NULL,
 * generated columns, keys and foreign keys. Internal.
 */
@NullMarked
package io.kdb.sql.write;

import org.jspecify.annotations.NullMarked;
