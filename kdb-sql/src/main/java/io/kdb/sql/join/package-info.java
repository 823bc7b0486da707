/** Hash joins: the table of one side's rows, and the pairs that a batch of the other side makes with it. Internal. */
@NullMarked
package io.kdb.sql.join;

import org.jspecify.annotations.NullMarked;
