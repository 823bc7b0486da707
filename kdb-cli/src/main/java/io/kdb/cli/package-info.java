/** The {@code kdb} command. It uses the engine through the public API alone. */
@NullMarked
package io.kdb.cli;

import org.jspecify.annotations.NullMarked;
