/** The figures of a run, as a table and as JSON. */
@NullMarked
package io.kdb.bench.report;

import org.jspecify.annotations.NullMarked;
