package io.kdb.server.http;

import io.javalin.http.Context;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Request;

/** The way from Javalin's context to Jetty's request and connection under it. */
public final class Connections {
    private Connections() {}

    public static Connection of(Context context) {
        return requestOf(context).getConnectionMetaData().getConnection();
    }

    static Request requestOf(Context context) {
        return ServletContextRequest.getServletContextRequest(context.req());
    }
}
