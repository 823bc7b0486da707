/** Sealing and compaction, which are one thing: parts of a partition are written again as one segment. Internal. */
@NullMarked
package io.kdb.store.compact;

import org.jspecify.annotations.NullMarked;
