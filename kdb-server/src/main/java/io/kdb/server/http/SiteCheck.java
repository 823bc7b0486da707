package io.kdb.server.http;

import io.javalin.http.ForbiddenResponse;
import java.net.InetAddress;
import java.util.Locale;
import org.eclipse.jetty.server.Request;

/** Keeps a web page from elsewhere from using the server through its visitor's browser. */
final class SiteCheck {
    private static final String FETCH_SITE = "Sec-Fetch-Site";

    private SiteCheck() {}

    /** Browsers set these headers, and a page cannot change them. Other clients send neither. */
    static void refuseOtherSites(Request request) {
        String site = request.getHeaders().get(FETCH_SITE);
        if (site != null && !site.equals("same-origin") && !site.equals("none")) {
            throw new ForbiddenResponse("a web page from another site may not use this server (Sec-Fetch-Site)");
        }
        String origin = request.getHeaders().get("Origin");
        // The scheme is left out, since a proxy may have ended TLS.
        if (origin != null
                && !origin.replaceFirst("^https?://", "")
                        .equalsIgnoreCase(request.getHeaders().get("Host"))) {
            throw new ForbiddenResponse(
                    "a web page from another site may not use this server (Origin is not the Host)");
        }
    }

    /**
     * A site can point its own name at 127.0.0.1, and then its pages count as this server's own. Where no password stops
     * them, the name does.
     *
     * @param boundName what the operator gave as the address
     */
    static void requireLoopbackHost(Request request, String boundName) {
        String host = Request.getServerName(request).toLowerCase(Locale.ROOT);
        if (!host.equals("localhost") && !host.equalsIgnoreCase(boundName) && !isLoopbackAddress(host)) {
            throw new ForbiddenResponse("a database with no users answers only to a loopback Host, such as localhost or"
                    + " 127.0.0.1; create a user to reach it by another name");
        }
    }

    /** Whether a script of one of the server's own pages is asking. Over plain HTTP it must say so itself. */
    static boolean isOwnScript(Request request) {
        boolean isFetch = "same-origin".equals(request.getHeaders().get(FETCH_SITE))
                && !"navigate".equals(request.getHeaders().get("Sec-Fetch-Mode"));
        return isFetch || request.getHeaders().get("X-Requested-With") != null;
    }

    private static boolean isLoopbackAddress(String host) {
        try {
            return InetAddress.ofLiteral(host).isLoopbackAddress();
        } catch (IllegalArgumentException _) {
            return false;
        }
    }
}
