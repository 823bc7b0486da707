/** The rows that SAMPLE BY with FILL makes for buckets without data. Internal. */
@NullMarked
package io.kdb.sql.fill;

import org.jspecify.annotations.NullMarked;
