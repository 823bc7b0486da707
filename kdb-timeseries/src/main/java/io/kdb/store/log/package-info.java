/**
 * The commit log: numbered byte payloads, appended through Chronicle Queue, synced in groups and replayed after a
 * crash. It does not know what a payload means.
 */
@NullMarked
package io.kdb.store.log;

import org.jspecify.annotations.NullMarked;
