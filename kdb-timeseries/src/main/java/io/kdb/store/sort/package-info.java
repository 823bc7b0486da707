/** Stable sorting of row numbers by integer keys. Internal. */
@NullMarked
package io.kdb.store.sort;

import org.jspecify.annotations.NullMarked;
