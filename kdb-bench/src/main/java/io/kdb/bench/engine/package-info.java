/** KDB and its peers behind one interface. */
@NullMarked
package io.kdb.bench.engine;

import org.jspecify.annotations.NullMarked;
