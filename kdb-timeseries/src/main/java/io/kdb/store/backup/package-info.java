/**
 * Checks, backups and restores. They work on files alone, and neither lock nor change the directory that they read, so
 * it is all one to them whether a process has it open.
 */
@NullMarked
package io.kdb.store.backup;

import org.jspecify.annotations.NullMarked;
