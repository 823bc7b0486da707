package io.kdb.server.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.UnauthorizedResponse;
import io.kdb.server.port.Listener;
import io.kdb.sql.access.Identity;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import java.util.Objects;
import java.util.Set;

/** Decides who is calling, before any route runs. What the caller may do is the session's to check. */
public final class Gate {
    private static final String PASS = Pass.class.getName();

    private final Engine engine;
    private final Listener listener;
    private final Set<String> openPaths;

    private record Pass(Engine engine, Identity caller) {}

    Gate(Engine engine, Listener listener, Set<String> openPaths) {
        this.engine = engine;
        this.listener = listener;
        this.openPaths = openPaths;
    }

    public static Identity caller(Context context) {
        return pass(context).caller();
    }

    /** A new session with the rights of whoever is calling. The handler closes it. */
    public static SqlSession newSession(Context context) {
        return pass(context).engine().newSession(caller(context));
    }

    private static Pass pass(Context context) {
        return Objects.requireNonNull(context.attribute(PASS), "an open path has no caller");
    }

    void admit(Context context) {
        context.header("X-Content-Type-Options", "nosniff");
        SiteCheck.refuseOtherSites(context);
        if (engine.accounts().isEmpty() && listener.isLoopback()) {
            SiteCheck.requireLoopbackHost(context, listener.address().getHostString());
            context.attribute(PASS, new Pass(engine, Identity.GUEST));
        } else if (!isOpen(context.path())) {
            context.attribute(PASS, new Pass(engine, authenticate(context)));
        }
    }

    private boolean isOpen(String path) {
        String folder = path.substring(0, path.indexOf('/', 1) + 1);
        return openPaths.contains(path) || openPaths.contains(folder + "*");
    }

    private Identity authenticate(Context context) {
        Credentials claim = Credentials.parse(Objects.requireNonNullElse(context.header(Header.AUTHORIZATION), ""))
                .orElseThrow(() -> challenge(
                        context,
                        "this database has users; log in with Basic, or with 'Authorization: Token user:password'"));
        return engine.accounts()
                .authenticate(claim.user(), claim.password())
                .orElseThrow(() -> challenge(context, "wrong user or password"));
    }

    /** The header makes a browser open its own dialog, which a page with a form for that does not want. */
    private static UnauthorizedResponse challenge(Context context, String message) {
        if (!SiteCheck.isOwnScript(context)) {
            context.header(Header.WWW_AUTHENTICATE, "Basic realm=\"KDB\", charset=\"UTF-8\"");
        }
        return new UnauthorizedResponse(message);
    }
}
