/** Serves the web console, whose files are those of the module kdb-console-web. */
@NullMarked
package io.kdb.server.console;

import org.jspecify.annotations.NullMarked;
