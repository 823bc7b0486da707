/** Bound query plans: what a query computes, before it is decided how. Internal. */
@NullMarked
package io.kdb.sql.plan;

import org.jspecify.annotations.NullMarked;
