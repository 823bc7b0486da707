/** Values in PostgreSQL's text and binary forms. */
@NullMarked
package io.kdb.server.pg.value;

import org.jspecify.annotations.NullMarked;
