/** The one exception that a statement fails with, its PostgreSQL error codes, and places in a statement's text. */
@NullMarked
package io.kdb.sql.error;

import org.jspecify.annotations.NullMarked;
