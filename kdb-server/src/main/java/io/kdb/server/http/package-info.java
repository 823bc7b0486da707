/** The HTTP port: who may call it, and how a failure becomes a reply. The routes are in packages of their own. */
@NullMarked
package io.kdb.server.http;

import org.jspecify.annotations.NullMarked;
