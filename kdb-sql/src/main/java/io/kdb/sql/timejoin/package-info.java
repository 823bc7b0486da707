/**
 * The algorithms of ASOF JOIN and WINDOW JOIN. Some left rows are indexed by key and time, and right rows stream past
 * them in any order, so the memory used does not depend on how many right rows there are. Internal.
 */
@NullMarked
package io.kdb.sql.timejoin;

import org.jspecify.annotations.NullMarked;
