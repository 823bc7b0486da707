/** The routes that tell how the server is doing and what it offers. */
@NullMarked
package io.kdb.server.status;

import org.jspecify.annotations.NullMarked;
