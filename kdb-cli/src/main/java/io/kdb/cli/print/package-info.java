/** Runs scripts, and prints their replies as tables, CSV or JSON. */
@NullMarked
package io.kdb.cli.print;

import org.jspecify.annotations.NullMarked;
