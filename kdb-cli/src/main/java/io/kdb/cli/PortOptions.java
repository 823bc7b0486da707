package io.kdb.cli;

import io.kdb.server.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags that say where a server listens, and what its clients may take. Each has a form in the environment. */
final class PortOptions {
    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            defaultValue = "${env:KDB_BIND}",
            description = "Where to listen; 127.0.0.1 by default. Any but loopback needs an admin (KDB_BIND).")
    @Nullable
    String bind;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            defaultValue = "${env:KDB_HTTP_PORT}",
            converter = Quantities.Port.class,
            description = "9000 by default; 0 takes a free one (KDB_HTTP_PORT).")
    @Nullable
    Integer httpPort;

    @Option(
            names = "--pg-port",
            paramLabel = "PORT",
            defaultValue = "${env:KDB_PG_PORT}",
            converter = Quantities.Port.class,
            description = "The PostgreSQL port, 8812 by default; 0 takes a free one (KDB_PG_PORT).")
    @Nullable
    Integer pgPort;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            defaultValue = "${env:KDB_TLS_CERT}",
            description = "A certificate chain in PEM, which turns on TLS for both ports (KDB_TLS_CERT).")
    @Nullable
    Path certificate;

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            defaultValue = "${env:KDB_TLS_KEY}",
            description = "Its private key in PEM (KDB_TLS_KEY).")
    @Nullable
    Path key;

    @Option(
            names = "--max-connections",
            paramLabel = "N",
            defaultValue = "${env:KDB_MAX_CONNECTIONS}",
            converter = Quantities.Thousands.class,
            description = "Clients on each port; 500 by default (KDB_MAX_CONNECTIONS).")
    @Nullable
    Integer maxConnections;

    @Option(
            names = "--client-timeout",
            paramLabel = "TIME",
            defaultValue = "${env:KDB_CLIENT_TIMEOUT}",
            converter = Quantities.Time.class,
            description = "How long a stalled client is waited for; 60s by default (KDB_CLIENT_TIMEOUT).")
    @Nullable
    Duration clientTimeout;

    @Option(
            names = "--idle-transaction-timeout",
            paramLabel = "TIME",
            defaultValue = "${env:KDB_IDLE_TRANSACTION_TIMEOUT}",
            converter = Quantities.Time.class,
            description = "How long a PostgreSQL client may be idle in a transaction; 30m by default"
                    + " (KDB_IDLE_TRANSACTION_TIMEOUT).")
    @Nullable
    Duration idleTransactionTimeout;

    @Option(
            names = "--max-write-size",
            paramLabel = "SIZE",
            defaultValue = "${env:KDB_MAX_WRITE_SIZE}",
            converter = Quantities.Size.class,
            description = "Size of one request of line protocol, unzipped; 256m by default (KDB_MAX_WRITE_SIZE).")
    @Nullable
    Long maxWriteSize;

    @Option(
            names = "--max-line-size",
            paramLabel = "SIZE",
            defaultValue = "${env:KDB_MAX_LINE_SIZE}",
            converter = Quantities.TextSize.class,
            description = "Size of one line of it; 1m by default (KDB_MAX_LINE_SIZE).")
    @Nullable
    Integer maxLineSize;

    ServerOptions toServerOptions(CommandLine command) {
        ServerOptions options = new ServerOptions();
        if (certificate != null && key != null) {
            options.tls(certificate, key);
        } else if (certificate != null || key != null) {
            throw new ParameterException(command, "--tls-cert and --tls-key must be given together");
        }
        ifGiven(bind, options::bind);
        ifGiven(httpPort, options::httpPort);
        ifGiven(pgPort, options::pgPort);
        ifGiven(maxConnections, options::maxConnections);
        ifGiven(clientTimeout, options::clientTimeout);
        ifGiven(idleTransactionTimeout, options::idleTransactionTimeout);
        ifGiven(maxWriteSize, options::maxWriteSize);
        ifGiven(maxLineSize, options::maxLineSize);
        // It has no flag, since anyone on the machine can read a process's arguments.
        ifGiven(System.getenv("KDB_ADMIN_PASSWORD"), options::adminPassword);
        return options;
    }

    private static <T> void ifGiven(@Nullable T value, Consumer<T> setter) {
        if (value != null) {
            setter.accept(value);
        }
    }
}
