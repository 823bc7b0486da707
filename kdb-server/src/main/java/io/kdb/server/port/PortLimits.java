package io.kdb.server.port;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.time.Duration;

/**
 * What one client may take. Each has a flag, which a refusal names.
 *
 * @param connections on each port: {@code --max-connections}
 * @param clientTimeout how long a client may keep the server waiting: {@code --client-timeout}
 * @param idleTransactionTimeout how long an open transaction may wait for its next statement:
 *     {@code --idle-transaction-timeout}
 * @param writeBodyBytes of one request of line protocol, unzipped: {@code --max-write-size}
 * @param lineBytes of one line of it: {@code --max-line-size}
 */
public record PortLimits(
        int connections, Duration clientTimeout, Duration idleTransactionTimeout, long writeBodyBytes, int lineBytes) {
    public static final PortLimits DEFAULT =
            new PortLimits(500, Duration.ofSeconds(60), Duration.ofMinutes(30), 256L << 20, 1 << 20);

    public PortLimits {
        requirePositive("max-connections", connections);
        requirePositive("client-timeout", clientTimeout.toMillis());
        requirePositive("idle-transaction-timeout", idleTransactionTimeout.toMillis());
        requirePositive("max-write-size", writeBodyBytes);
        requirePositive("max-line-size", lineBytes);
    }

    /** What a connection beyond the limit is told. */
    public String tooManyConnections() {
        return "too many connections: this port takes " + connections + " at a time (--max-connections)";
    }

    private static void requirePositive(String name, long value) {
        if (value <= 0) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, name + " must be more than 0");
        }
    }
}
