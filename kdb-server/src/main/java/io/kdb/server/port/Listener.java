package io.kdb.server.port;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a port listens.
 *
 * @param address its port is 0 for any that is free
 * @param tls null for plain text
 */
public record Listener(InetSocketAddress address, @Nullable SSLContext tls, PortLimits limits) {
    /** Whether only this machine can connect. Only then may a database with no users be served. */
    public boolean isLoopback() {
        return address.getAddress().isLoopbackAddress();
    }

    /** The host as it stands in a URL. For all interfaces it is the loopback address. */
    public String reachableHost() {
        String host = address.getAddress().isAnyLocalAddress() ? "127.0.0.1" : address.getHostString();
        return host.contains(":") ? "[" + host + "]" : host;
    }

    /** The one line for a port that could not be opened, given the flag that chooses it. */
    public SqlException cannotListen(String flag, IOException failure) {
        Throwable cause = failure.getCause() instanceof IOException inner ? inner : failure;
        String reason = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
        String message = reason.contains("in use")
                ? "port %d is in use; stop what listens there, or choose another with %s"
                        .formatted(address.getPort(), flag)
                : "cannot listen on %s port %d (--bind, %s): %s"
                        .formatted(address.getHostString(), address.getPort(), flag, reason);
        return new SqlException(SqlState.IO_ERROR, message).causedBy(failure);
    }
}
