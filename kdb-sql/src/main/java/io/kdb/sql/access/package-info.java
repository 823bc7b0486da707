/** Users: how they are stored, how they prove who they are, and which role each statement needs. */
@NullMarked
package io.kdb.sql.access;

import org.jspecify.annotations.NullMarked;
