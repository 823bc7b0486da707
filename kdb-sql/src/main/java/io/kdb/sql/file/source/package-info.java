/** Gives the text of a file or a stream as UTF-8, unpacked, and as often as an import needs to read it. */
@NullMarked
package io.kdb.sql.file.source;

import org.jspecify.annotations.NullMarked;
