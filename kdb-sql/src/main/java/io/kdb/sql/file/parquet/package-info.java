/**
 * Reads Parquet files page by page, so that the size of a row group does not matter. The format's structures and its
 * encodings of values are the library's.
 *
 * <p>The library marks every part of those structures as nullable. One that a file lacks where the format needs it is
 * damage, which {@code Damage.guard} reports, so the classes that take them apart do not test each one.
 */
@NullMarked
package io.kdb.sql.file.parquet;

import org.jspecify.annotations.NullMarked;
