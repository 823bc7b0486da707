/** Threads for background work that sleep until there is some. Internal. */
@NullMarked
package io.kdb.store.agent;

import org.jspecify.annotations.NullMarked;
