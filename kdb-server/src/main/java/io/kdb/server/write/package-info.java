/** The routes that take line protocol, and the bounds on what their requests may hold. */
@NullMarked
package io.kdb.server.write;

import org.jspecify.annotations.NullMarked;
