/** The shape of a table, and what a scan asks of it. Internal. */
@NullMarked
package io.kdb.store.schema;

import org.jspecify.annotations.NullMarked;
