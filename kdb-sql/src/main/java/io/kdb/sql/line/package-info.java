/**
 * InfluxDB's line protocol. Lines are parsed into columns without a look at the database, so that senders share no lock
 * and a slow one holds no snapshot. They are then fitted to their tables, as often as a conflict makes it necessary.
 */
@NullMarked
package io.kdb.sql.line;

import org.jspecify.annotations.NullMarked;
