/** Immutable, memory-mapped files of rows sorted by key and time: how they are encoded and read. Internal. */
@NullMarked
package io.kdb.store.segment;

import org.jspecify.annotations.NullMarked;
