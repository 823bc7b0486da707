/** Bound expressions: typed, with every name resolved. Internal. */
@NullMarked
package io.kdb.sql.expr;

import org.jspecify.annotations.NullMarked;
