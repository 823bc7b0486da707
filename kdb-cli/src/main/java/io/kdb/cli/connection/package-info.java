/** One way to use a database, whether it is open in this process or behind a server's URL. */
@NullMarked
package io.kdb.cli.connection;

import org.jspecify.annotations.NullMarked;
