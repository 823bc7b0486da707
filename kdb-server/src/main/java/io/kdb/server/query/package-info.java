/** SQL and files over HTTP: {@code /exec}, {@code /exp}, {@code /imp}, and sessions that outlast a request. */
@NullMarked
package io.kdb.server.query;

import org.jspecify.annotations.NullMarked;
