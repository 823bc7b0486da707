/** The files of a database directory, and the bytes of its manifest and dictionaries. Internal. */
@NullMarked
package io.kdb.store.format;

import org.jspecify.annotations.NullMarked;
