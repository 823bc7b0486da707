/** Numbering the distinct keys of a stream of rows. Internal. */
@NullMarked
package io.kdb.sql.group;

import org.jspecify.annotations.NullMarked;
