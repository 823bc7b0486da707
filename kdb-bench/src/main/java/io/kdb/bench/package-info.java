/** The `kdb bench` command: starts the engines, runs the workloads and prints the report. */
@NullMarked
package io.kdb.bench;

import org.jspecify.annotations.NullMarked;
