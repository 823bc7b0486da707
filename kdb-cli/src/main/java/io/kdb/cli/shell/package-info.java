/** The interactive prompt of {@code kdb sql}. */
@NullMarked
package io.kdb.cli.shell;

import org.jspecify.annotations.NullMarked;
