package io.kdb.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.sql.session.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A server on free loopback ports, with a database of its own. Headers are given as name, value, name, value. */
public final class TestServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Database database;
    private final Server server;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Response(int status, HttpHeaders headers, String body) {
        public JsonNode json() {
            try {
                return JSON.readTree(body);
            } catch (IOException e) {
                throw new UncheckedIOException("not JSON: " + body, e);
            }
        }

        public String error() {
            return json().path("error").asText();
        }
    }

    public TestServer() {
        this(_ -> {});
    }

    public TestServer(Consumer<ServerOptions> changes) {
        this(Database.temporary(Settings.defaults()), changes);
    }

    /** Takes over a database, and closes it at the end. */
    public TestServer(Database database, Consumer<ServerOptions> changes) {
        this.database = database;
        ServerOptions options = new ServerOptions().httpPort(0).pgPort(0);
        changes.accept(options);
        try {
            server = Server.start(database, options);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    public Database database() {
        return database;
    }

    public Engine engine() {
        return database.unwrap(Engine.class);
    }

    public Server server() {
        return server;
    }

    public int httpPort() {
        return server.httpPort();
    }

    public int pgPort() {
        return server.pgPort();
    }

    /** Runs statements in this process, as the admin. */
    public void sql(String... statements) {
        try (Session session = database.session()) {
            for (String statement : statements) {
                session.execute(statement).close();
            }
        }
    }

    /** A query's rows, read in this process from the tables that it names, each as its values joined by {@code |}. */
    public List<String> rows(String query) {
        try (Session session = database.session();
                Result _ = session.execute("SET view_rewrite = off");
                Result result = session.execute(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(IntStream.range(0, result.columns().size())
                        .mapToObj(column -> String.valueOf(result.getString(column)))
                        .collect(Collectors.joining("|")));
            }
            return rows;
        }
    }

    public String url() {
        return "http://127.0.0.1:" + httpPort();
    }

    public HttpClient client() {
        return client;
    }

    public HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path));
        return headers.length == 0 ? request : request.headers(headers);
    }

    public Response get(String path, String... headers) {
        return send(request(path, headers));
    }

    public Response post(String path, String body, String... headers) {
        return post(path, body.getBytes(StandardCharsets.UTF_8), headers);
    }

    public Response post(String path, byte[] body, String... headers) {
        return send(request(path, headers).POST(BodyPublishers.ofByteArray(body)));
    }

    public Response send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> response = client.send(request.build(), BodyHandlers.ofString());
            return new Response(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String encode(String parameter) {
        return URLEncoder.encode(parameter, StandardCharsets.UTF_8);
    }

    /** The header that logs a user in. */
    public static String[] basic(String user, String password) {
        byte[] pair = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
        return new String[] {"Authorization", "Basic " + Base64.getEncoder().encodeToString(pair)};
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + pgPort() + "/kdb";
    }

    public Connection connect() throws SQLException {
        return connect("admin", "");
    }

    public Connection connect(String user, String password) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(), user, password);
    }

    @Override
    public void close() {
        try (database;
                server) {
            client.shutdownNow();
        }
    }
}
