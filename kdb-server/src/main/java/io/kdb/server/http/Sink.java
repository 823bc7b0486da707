package io.kdb.server.http;

import java.io.IOException;
import org.eclipse.jetty.server.Request;

/**
 * Takes a POST whose only reply is success or an error. It runs on Jetty alone, since Javalin and the servlet layer cost
 * a small write more than all its parsing. Otherwise it is like a handler of {@link Routes}.
 */
@FunctionalInterface
public interface Sink {
    void take(Request request) throws IOException;
}
