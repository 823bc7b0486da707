/** What is measured, and the race that measures it on all engines in turn. */
@NullMarked
package io.kdb.bench.work;

import org.jspecify.annotations.NullMarked;
