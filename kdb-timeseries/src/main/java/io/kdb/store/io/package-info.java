/** The store's only way to its files, narrow enough that a test can put a simulated disk in its place. */
@NullMarked
package io.kdb.store.io;

import org.jspecify.annotations.NullMarked;
