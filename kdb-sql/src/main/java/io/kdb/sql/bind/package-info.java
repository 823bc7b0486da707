/**
 * Syntax to plans: resolves names, gives types, and says in which order the rows are. {@link io.kdb.sql.bind.Binder}
 * is the way in. Internal.
 */
@NullMarked
package io.kdb.sql.bind;

import org.jspecify.annotations.NullMarked;
