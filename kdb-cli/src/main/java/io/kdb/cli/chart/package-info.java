/** Candles and colours in a terminal. */
@NullMarked
package io.kdb.cli.chart;

import org.jspecify.annotations.NullMarked;
