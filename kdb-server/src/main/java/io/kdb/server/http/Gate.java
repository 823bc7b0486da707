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
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Decides who is calling, before any route runs. What the caller may do is the session's to check. */
public final class Gate {
    private static final String PASS = Pass.class.getName();

    private static final HttpField NO_SNIFFING = new PreEncodedHttpField("X-Content-Type-Options", "nosniff");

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
        return pass(Connections.requestOf(context)).caller();
    }

    /** A new session with the rights of whoever is calling. The handler closes it. */
    public static SqlSession newSession(Context context) {
        return newSession(Connections.requestOf(context));
    }

    public static SqlSession newSession(Request request) {
        Pass pass = pass(request);
        return pass.engine().newSession(pass.caller());
    }

    private static Pass pass(Request request) {
        return Objects.requireNonNull((Pass) request.getAttribute(PASS), "an open path has no caller");
    }

    void admit(Request request, Response response) {
        response.getHeaders().put(NO_SNIFFING);
        SiteCheck.refuseOtherSites(request);
        if (engine.accounts().isEmpty() && listener.isLoopback()) {
            SiteCheck.requireLoopbackHost(request, listener.address().getHostString());
            request.setAttribute(PASS, new Pass(engine, Identity.GUEST));
        } else if (!isOpen(request.getHttpURI().getPath())) {
            request.setAttribute(PASS, new Pass(engine, authenticate(request, response)));
        }
    }

    private boolean isOpen(String path) {
        String folder = path.substring(0, path.indexOf('/', 1) + 1);
        return openPaths.contains(path) || openPaths.contains(folder + "*");
    }

    private Identity authenticate(Request request, Response response) {
        Credentials claim = Credentials.parse(
                        Objects.requireNonNullElse(request.getHeaders().get(Header.AUTHORIZATION), ""))
                .orElseThrow(() -> challenge(
                        request,
                        response,
                        "this database has users; log in with Basic, or with 'Authorization: Token user:password'"));
        return engine.accounts()
                .authenticate(claim.user(), claim.password())
                .orElseThrow(() -> challenge(request, response, "wrong user or password"));
    }

    /** The header makes a browser open its own dialog, which a page with a form for that does not want. */
    private static UnauthorizedResponse challenge(Request request, Response response, String message) {
        if (!SiteCheck.isOwnScript(request)) {
            response.getHeaders().put(Header.WWW_AUTHENTICATE, "Basic realm=\"KDB\", charset=\"UTF-8\"");
        }
        return new UnauthorizedResponse(message);
    }
}
