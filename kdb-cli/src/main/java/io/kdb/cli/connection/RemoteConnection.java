package io.kdb.cli.connection;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CREATED;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.KdbException;
import io.kdb.api.Script;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.net.ConnectException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * A session on a server. It is kept alive while this process is. After a {@link ConnectionException} it is gone, and
 * the next statement opens a new one.
 */
public final class RemoteConnection implements Connection {
    private static final String SESSIONS = "/api/sessions";
    private static final String EXEC = "/exec?late_errors=true";
    private static final String IO_ERROR = "58030";
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(30);
    private static final int HEARTBEATS_PER_TIMEOUT = 4;
    private static final Set<Integer> STATUSES_OF_FAILED_WORK =
            Set.of(HTTP_BAD_REQUEST, HTTP_FORBIDDEN, HTTP_INTERNAL_ERROR);

    private final Endpoint server;
    private final @Nullable ZoneId zone;
    private volatile @Nullable String session;
    private volatile Future<?> awaited = CompletableFuture.completedFuture(true);
    private boolean inTransaction;

    private RemoteConnection(Endpoint server, @Nullable ZoneId zone) {
        this.server = server;
        this.zone = zone;
    }

    /** Takes over the endpoint. Without a zone, the session has the server's. */
    public static Connection open(Endpoint server, @Nullable ZoneId zone) {
        RemoteConnection connection = new RemoteConnection(server, zone);
        try {
            connection.session();
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    @Override
    public Script script(Reader text) {
        return Script.of(text);
    }

    @Override
    public Reply execute(String sql) {
        return new RemoteReply(post(EXEC, BodyPublishers.ofString(sql)), this);
    }

    @Override
    public List<List<String>> lookUp(String query) {
        HttpRequest.Builder request = server.request(EXEC).timeout(PATIENCE).POST(BodyPublishers.ofString(query));
        try (InputStream body = send(request).body()) {
            return new RemoteReply(new Members(body), this).rows();
        } catch (IOException e) {
            throw new KdbException("cannot ask " + server + ": " + Endpoint.reason(e), IO_ERROR, 0, 0, "");
        }
    }

    @Override
    public Imported importFile(Path file, ImportJob job) {
        // Unlike a channel's stream, a FileInputStream can read a named pipe.
        try (InputStream stream =
                Files.isDirectory(file) ? new FolderArchive(file) : new FileInputStream(file.toFile())) {
            return importFile(stream, file.toString(), job);
        } catch (IOException e) {
            String reason = Files.exists(file) ? "cannot read it: " + e.getMessage() : "no such file";
            throw new KdbException(file + ": " + reason, IO_ERROR, 0, 0, "");
        }
    }

    @Override
    public Imported importFile(InputStream stream, String name, ImportJob job) {
        StringJoiner path = new StringJoiner("&", "/imp?", "").add("filename=" + URLEncoder.encode(name, UTF_8));
        job.parameters()
                .forEach((key, values) ->
                        values.forEach(value -> path.add(key + "=" + URLEncoder.encode(value, UTF_8))));
        Members report = post(path.toString(), BodyPublishers.ofInputStream(() -> counted(stream, job.progress())));
        return new Imported(
                report.text("table"),
                Boolean.parseBoolean(report.text("created")),
                report.number("rows"),
                report.columns(),
                report.notices(),
                report.text("header"),
                report.rejected());
    }

    private static InputStream counted(InputStream stream, LongConsumer progress) {
        return new FilterInputStream(stream) {
            private long position;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                position += Math.max(0, count);
                progress.accept(position);
                return count;
            }
        };
    }

    @Override
    public void export(ExportJob job, OutputStream out) throws IOException {
        StringJoiner path =
                new StringJoiner("&", "/exp?", "").add("late_errors=true").add("fmt=" + job.format());
        if (job.format() == ExportJob.Format.PARQUET) {
            path.add("times=" + job.times());
        }
        if (job.isTable()) {
            path.add("table=" + URLEncoder.encode(job.source(), UTF_8));
        }
        HttpResponse<InputStream> response =
                request(path.toString(), BodyPublishers.ofString(job.isTable() ? "" : job.source()));
        try (InputStream body = response.body()) {
            if (response.headers().firstValue("Content-Disposition").isEmpty()) {
                throw ExportJob.noRows();
            }
            response.headers()
                    .allValues("KDB-Notice")
                    .forEach(notice -> job.notices().accept(URLDecoder.decode(notice, UTF_8)));
            new Download(body, this).copyTo(out);
        }
    }

    @Override
    public boolean inTransaction() {
        return inTransaction;
    }

    /** If the server does not answer, this gives up waiting for it. */
    @Override
    public synchronized void cancel() {
        String id = session;
        if (id == null || !server.tell("POST", SESSIONS + "/" + id + "/cancel", PATIENCE)) {
            awaited.cancel(true);
        }
    }

    @Override
    public void close() {
        try (server) {
            endSession();
        }
    }

    ConnectionException lost(Throwable failure) {
        String outcome = inTransaction
                ? "the open transaction is lost, unless the last statement committed it"
                : "if the last statement wrote, it may or may not have taken effect";
        endSession();
        return new ConnectionException(
                "lost the connection to " + server + " (" + Endpoint.reason(failure) + "); " + outcome, failure);
    }

    private Members post(String path, BodyPublisher body) {
        try {
            return new Members(request(path, body).body());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Posts in the session, and returns the response unless it is a refusal. */
    private HttpResponse<InputStream> request(String path, BodyPublisher body) {
        HttpRequest.Builder request =
                server.request(path).header("KDB-Session", session()).POST(body);
        try {
            HttpResponse<InputStream> response = send(request);
            response.headers().firstValue("KDB-Transaction").ifPresent(state -> inTransaction = state.equals("open"));
            if (response.statusCode() == HTTP_OK) {
                return response;
            }
            Members reply = new Members(response.body());
            if (reply.has("sqlstate") || STATUSES_OF_FAILED_WORK.contains(response.statusCode())) {
                throw reply.error();
            }
            // The statement never reached the session, so its transaction has not failed and could commit without it.
            endSession();
            throw new ConnectionException(reply.text("error"), null);
        } catch (IOException e) {
            throw lost(e);
        }
    }

    private HttpResponse<InputStream> send(HttpRequest.Builder request) throws IOException {
        CompletableFuture<HttpResponse<InputStream>> response;
        // A cancellation that is on its way must not meet the next statement.
        synchronized (this) {
            response = server.send(request);
            awaited = response;
        }
        try {
            return response.join();
        } catch (CompletionException | CancellationException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private String session() {
        if (session instanceof String id) {
            return id;
        }
        Members opened = openSession();
        String id = opened.text("session");
        session = id;
        Duration period = Duration.ofMillis(opened.number("idle_timeout_ms")).dividedBy(HEARTBEATS_PER_TIMEOUT);
        Thread.ofVirtual().name("kdb-heartbeat").start(() -> keepAlive(id, period));
        if (zone != null) {
            execute("SET TIME ZONE '" + zone.getId() + "'").close();
        }
        return id;
    }

    private Members openSession() {
        HttpResponse<InputStream> response;
        try {
            response = send(server.request(SESSIONS).timeout(LOGIN_TIMEOUT).POST(BodyPublishers.noBody()));
        } catch (IOException e) {
            boolean explained = e instanceof ConnectException || e instanceof SSLHandshakeException;
            String advice = explained ? "" : "; check that this is the HTTP port, with https only if it has TLS";
            throw new ConnectionException("cannot connect to " + server + ": " + Endpoint.reason(e) + advice, e);
        }
        try (InputStream body = response.body()) {
            Members reply = new Members(body);
            if (response.statusCode() == HTTP_CREATED) {
                return reply;
            }
            String advice = response.statusCode() == HTTP_UNAUTHORIZED ? " (--user, KDB_PASSWORD)" : "";
            throw new ConnectionException(server + " refused: " + reply.text("error") + advice, null);
        } catch (IOException e) {
            throw new ConnectionException(
                    server + " is not the HTTP port of a KDB server (status " + response.statusCode() + ")", e);
        }
    }

    private void keepAlive(String id, Duration period) {
        try {
            for (Thread.sleep(period); Objects.equals(session, id); Thread.sleep(period)) {
                server.tell("GET", SESSIONS + "/" + id, PATIENCE);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void endSession() {
        String id = session;
        session = null;
        inTransaction = false;
        if (id != null) {
            server.tell("DELETE", SESSIONS + "/" + id, PATIENCE);
        }
    }
}
