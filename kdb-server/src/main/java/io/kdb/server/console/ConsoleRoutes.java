package io.kdb.server.console;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.kdb.server.http.Routes;
import java.io.IOException;
import java.util.Set;

/** The console's files. They hold no data, so they need no password; the page asks for one when a route does. */
public final class ConsoleRoutes implements Routes {
    /** The images of Ace's style sheet are data URLs. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
            + " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    @Override
    public void register(RoutesConfig routes) {
        routes.get("/", context -> send(context, "index.html"));
        routes.get(
                "/console/{folder}/{file}",
                context -> send(context, context.pathParam("folder") + "/" + context.pathParam("file")));
    }

    @Override
    public Set<String> openPaths() {
        return Set.of("/", "/console/*");
    }

    /** A browser asks each time whether its copy is current, so it never mixes the files of two versions. */
    private static void send(Context context, String path) throws IOException {
        ConsoleFile file =
                ConsoleFile.find(path).orElseThrow(() -> new NotFoundResponse("the console has no file " + path));
        context.header(Header.CONTENT_SECURITY_POLICY, POLICY)
                .header(Header.REFERRER_POLICY, "same-origin")
                .header(Header.CACHE_CONTROL, "no-cache")
                .header(Header.ETAG, file.tag())
                .contentType(file.contentType());
        if (file.tag().equals(context.header(Header.IF_NONE_MATCH))) {
            context.status(HttpStatus.NOT_MODIFIED);
        } else {
            context.res().getOutputStream().write(file.content());
        }
    }
}
