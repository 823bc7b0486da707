package io.kdb.server;

import io.kdb.server.port.PortLimits;
import io.kdb.sql.columnar.Times;
import io.kdb.sql.lake.LakeOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a {@link Server} listens and what it lets clients take. A server reads them once, as it starts. */
public final class ServerOptions {
    String bind = "127.0.0.1";
    int httpPort = 9000;
    int pgPort = 8812;
    int maxConnections = PortLimits.DEFAULT.connections();
    Duration clientTimeout = PortLimits.DEFAULT.clientTimeout();
    Duration idleTransactionTimeout = PortLimits.DEFAULT.idleTransactionTimeout();
    long maxWriteSize = PortLimits.DEFAULT.writeBodyBytes();
    int maxLineSize = PortLimits.DEFAULT.lineBytes();

    boolean releasesLake;

    private @Nullable Path lake;
    private List<String> lakeTables = List.of();
    private String lakeName = "main";
    private Duration lakeInterval = Duration.ofMinutes(1);
    private String lakeTimes = "micros";

    @Nullable
    PemFiles tls;

    @Nullable
    String adminPassword;

    @Nullable
    KafkaOptions kafka;

    /** The address or host name to listen on. Any but a loopback address needs a user with the admin role. */
    public ServerOptions bind(String address) {
        bind = address;
        return this;
    }

    /** 9000 by default; 0 takes any free port. */
    public ServerOptions httpPort(int port) {
        httpPort = port;
        return this;
    }

    /** 8812 by default; 0 takes any free port. */
    public ServerOptions pgPort(int port) {
        pgPort = port;
        return this;
    }

    /** Turns on TLS for both ports, with a certificate chain and its private key in PEM files. */
    public ServerOptions tls(Path certificate, Path key) {
        tls = new PemFiles(certificate, key);
        return this;
    }

    /** Creates the user {@code admin} with this password, if the database has no user with the admin role. */
    public ServerOptions adminPassword(String password) {
        adminPassword = password;
        return this;
    }

    /** How many clients may be connected to each port. */
    public ServerOptions maxConnections(int count) {
        maxConnections = count;
        return this;
    }

    /** How long a client may keep the server waiting for the rest of a request, or to take a reply. */
    public ServerOptions clientTimeout(Duration timeout) {
        clientTimeout = timeout;
        return this;
    }

    /** How long a transaction on the PostgreSQL port may wait for its next statement. Its connection is then closed. */
    public ServerOptions idleTransactionTimeout(Duration timeout) {
        idleTransactionTimeout = timeout;
        return this;
    }

    /** The size of one request of line protocol, in bytes, unzipped. */
    public ServerOptions maxWriteSize(long bytes) {
        maxWriteSize = bytes;
        return this;
    }

    /** The size of one line of line protocol, in bytes. */
    public ServerOptions maxLineSize(int bytes) {
        maxLineSize = bytes;
        return this;
    }

    /** Feeds the database from Kafka while the server runs. */
    public ServerOptions kafka(KafkaOptions topics) {
        kafka = topics;
        return this;
    }

    /** Keeps tables and materialized views in a directory as Parquet. Their TTLs wait for that from then on. */
    public ServerOptions lake(Path directory) {
        lake = directory;
        return this;
    }

    /** Which ones; all by default. */
    public ServerOptions lakeTables(List<String> names) {
        lakeTables = names;
        return this;
    }

    /** The server's name in the lake, {@code main} by default. */
    public ServerOptions lakeName(String name) {
        lakeName = name;
        return this;
    }

    /** The pause before a partition is written again. */
    public ServerOptions lakeInterval(Duration pause) {
        lakeInterval = pause;
        return this;
    }

    /** {@code micros}, {@code nanos} or {@code truncate}. */
    public ServerOptions lakeTimes(String unit) {
        lakeTimes = unit;
        return this;
    }

    /** Whether the TTLs of the tables that this server does not export stop waiting for a lake. */
    public ServerOptions lakeRelease(boolean release) {
        releasesLake = release;
        return this;
    }

    @Nullable
    LakeOptions lakeOptions() {
        return lake == null ? null : new LakeOptions(lake, lakeName, lakeTables, lakeInterval, Times.named(lakeTimes));
    }

    PortLimits limits() {
        return new PortLimits(maxConnections, clientTimeout, idleTransactionTimeout, maxWriteSize, maxLineSize);
    }
}
