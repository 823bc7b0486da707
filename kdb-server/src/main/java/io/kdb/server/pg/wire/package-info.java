/** The socket under a PostgreSQL connection, and the framing of its messages. */
@NullMarked
package io.kdb.server.pg.wire;

import org.jspecify.annotations.NullMarked;
