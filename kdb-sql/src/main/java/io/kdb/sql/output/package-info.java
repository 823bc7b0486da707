/** Results as JSON and CSV, written from batches straight to bytes, for the command line and the HTTP port alike. */
@NullMarked
package io.kdb.sql.output;

import org.jspecify.annotations.NullMarked;
