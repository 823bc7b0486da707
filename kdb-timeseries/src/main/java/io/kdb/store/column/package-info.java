/** Typed columns of values and batches of them: the form in which rows move through the whole engine. Internal. */
@NullMarked
package io.kdb.store.column;

import org.jspecify.annotations.NullMarked;
