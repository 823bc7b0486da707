/** Window functions: their registry, their frames, and the kernels that compute them over sorted rows. Internal. */
@NullMarked
package io.kdb.sql.window;

import org.jspecify.annotations.NullMarked;
