/** The rows of COPY in its text, CSV and binary formats. */
@NullMarked
package io.kdb.server.pg.copy;

import org.jspecify.annotations.NullMarked;
