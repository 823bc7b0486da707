package io.kdb.server.http;

import io.javalin.http.ServiceUnavailableResponse;
import io.kdb.server.port.PortLimits;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Holds the port to its limit. A connection beyond it stays only long enough to be told why it is refused. */
final class ConnectionCount implements Connection.Listener {
    private static final long SURPLUS_IDLE_MILLIS = 5_000;
    private static final int MAX_SURPLUS = 128;

    private final PortLimits limits;
    private final Set<Connection> admitted = new HashSet<>();

    ConnectionCount(PortLimits limits) {
        this.limits = limits;
    }

    /** With this many sockets open, the next ones wait in the system's queue. */
    int ceiling() {
        return limits.connections() + MAX_SURPLUS;
    }

    @Override
    public void onOpened(Connection connection) {
        if (!takePlace(connection)) {
            connection.getEndPoint().setIdleTimeout(SURPLUS_IDLE_MILLIS);
        }
    }

    @Override
    public synchronized void onClosed(Connection connection) {
        admitted.remove(connection);
    }

    void admit(Request request, Response response) {
        if (!hasPlace(request.getConnectionMetaData().getConnection())) {
            response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
            throw new ServiceUnavailableResponse(limits.tooManyConnections());
        }
    }

    private synchronized boolean takePlace(Connection connection) {
        return admitted.size() < limits.connections() && admitted.add(connection);
    }

    private synchronized boolean hasPlace(Connection connection) {
        return admitted.contains(connection);
    }
}
