/** Results in Arrow's IPC stream format. */
@NullMarked
package io.kdb.server.arrow;

import org.jspecify.annotations.NullMarked;
