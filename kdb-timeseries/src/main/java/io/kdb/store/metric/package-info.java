/** Measurements of the running database. Internal. */
@NullMarked
package io.kdb.store.metric;

import org.jspecify.annotations.NullMarked;
