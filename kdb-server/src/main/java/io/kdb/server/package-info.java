/** A database served on an HTTP port and a PostgreSQL port. */
@NullMarked
package io.kdb.server;

import org.jspecify.annotations.NullMarked;
