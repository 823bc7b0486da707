/** The PostgreSQL port: connections, their start-up, and the simple and extended query protocols. */
@NullMarked
package io.kdb.server.pg;

import org.jspecify.annotations.NullMarked;
