package io.kdb.server.status;

import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpStatus;
import io.kdb.server.http.Routes;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.session.Engine;

/** What monitors and clients ask before they send any data. */
public record StatusRoutes(Engine engine, PortLimits limits) implements Routes {
    @Override
    public void register(RoutesConfig routes) {
        routes.get("/ping", context -> context.status(HttpStatus.NO_CONTENT));
    }
}
