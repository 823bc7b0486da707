/** Saved queries: plain views, which run on every read, and cached views, which keep their rows in memory. Internal. */
@NullMarked
package io.kdb.sql.saved;

import org.jspecify.annotations.NullMarked;
