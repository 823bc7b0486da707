/** What the two ports share: where they listen, TLS and the limits on clients. */
@NullMarked
package io.kdb.server.port;

import org.jspecify.annotations.NullMarked;
