/** The seeded market that every engine loads. */
@NullMarked
package io.kdb.bench.data;

import org.jspecify.annotations.NullMarked;
