package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
    @TempDir
    private Path folder;

    private ServerProcess server;

    @AfterEach
    void endServer() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void sigtermFinishesTheWriteInFlightAndExitsCleanly() throws Exception {
        server = ServerProcess.on(folder)
                .environment("KDB_ADMIN_PASSWORD", "secret")
                .start();
        URI url = server.url();
        String database = folder.toString();
        assertThat(Run.of("sql", "--db", database, "-c", "SELECT 1").err())
                .contains("process " + server.pid(), url.toString());
        assertThat(statusOf(url.resolve("/api/stats"))).isEqualTo(401);

        try (Socket feed = new Socket(url.getHost(), url.getPort())) {
            var replies = new BufferedReader(new InputStreamReader(feed.getInputStream(), UTF_8));
            String head = """
                    POST /write HTTP/1.1
                    Host: localhost
                    Authorization: Token admin:secret
                    Content-Length: 12
                    Expect: 100-continue

                    """;
            feed.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));
            assertThat(replies.readLine()).contains("100 Continue");
            server.askToStop();
            while (statusOf(url.resolve("/health")) != 503) {
                Thread.onSpinWait();
            }
            feed.getOutputStream().write("ticks px=2.5".getBytes(UTF_8));
            assertThat(replies.lines()).contains("HTTP/1.1 204 No Content");
        }
        assertThat(server.awaitExit()).isZero();
        assertThat(server.log()).isEmpty();
        assertThat(Run.of("sql", "--db", database, "--format", "csv", "-c", "SELECT px FROM ticks")
                        .out())
                .isEqualTo("px\n2.5\n");
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void aLakeGetsWhatATtlThenDropsAndHoldsThatTtlForLater() throws Exception {
        Path database = folder.resolve("db");
        Path lake = folder.resolve("lake");
        server = ServerProcess.on(database)
                .flags("--lake", lake.toString(), "--lake-tables", "ticks,later", "--lake-interval", "50ms")
                .environment("KDB_LAKE_NAME", "east")
                .start();
        server.post("/exec", """
                CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts) TTL 1 DAY;
                INSERT INTO ticks VALUES ('2020-01-01', 1), ('2020-01-09', 9)""");
        while (!server.send(server.request("/metrics")).body().contains("kdb_table_rows{table=\"ticks\"} 1\n")) {
            Thread.sleep(20);
        }
        assertThat(lake.resolve("ticks/kdb_server=east/kdb_day=2020-01-01/data.parquet"))
                .isNotEmptyFile();
        assertThat(server.send(server.request("/metrics")).body())
                .contains("kdb_lake_failing{table=\"ticks\"} 0\n", "kdb_lake_failing{table=\"later\"} 1\n");
        server.askToStop();
        assertThat(server.awaitExit()).isZero();

        Run.of("sql", "--db", database.toString(), "-c", "INSERT INTO ticks VALUES ('2020-01-02', 2)");
        assertThat(Run.of("sql", "--db", database.toString(), "--format", "csv", "-c", "SELECT qty FROM ticks")
                        .out())
                .isEqualTo("qty\n2\n9\n");
    }

    @Test
    void aPortInUseIsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = taken.getLocalPort();
            assertThat(Run.of("serve", "--db", folder.toString(), "--http-port", "0", "--pg-port", "" + port))
                    .isEqualTo(new Run(
                            1,
                            "",
                            "Error: port " + port
                                    + " is in use; stop what listens there, or choose another with --pg-port\n"));
        }
    }

    @Test
    void wrongFlagsAreWrongUsage() {
        assertThat(Run.of("serve", "--http-port", "70000").err()).contains("is not a port from 0 to 65535");
        Run half = Run.of("serve", "--tls-cert", "cert.pem");
        assertThat(half.status()).isEqualTo(2);
        assertThat(half.err()).contains("--tls-cert and --tls-key must be given together");
        assertThat(Run.of("serve", "--lake-name", "east").err()).contains("need --lake DIR");
    }

    private static int statusOf(URI url) throws IOException {
        return ((HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY)).getResponseCode();
    }
}
