/** The demonstration: an invented market, streamed in through the public API, and its candles on the terminal. */
@NullMarked
package io.kdb.cli.demo;

import org.jspecify.annotations.NullMarked;
