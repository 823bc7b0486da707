/**
 * Drops the partitions of tables and views, and has each view on them keep what it needs to stay as it is. Internal.
 */
@NullMarked
package io.kdb.sql.view.expiry;

import org.jspecify.annotations.NullMarked;
