/** The scalar functions, operators and casts: their declarations, how a call finds one, and their kernels. Internal. */
@NullMarked
package io.kdb.sql.function;

import org.jspecify.annotations.NullMarked;
