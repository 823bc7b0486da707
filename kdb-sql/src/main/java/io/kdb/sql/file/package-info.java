/** Loads files into tables. {@link io.kdb.sql.file.FileLoad} is the way in. */
@NullMarked
package io.kdb.sql.file;

import org.jspecify.annotations.NullMarked;
