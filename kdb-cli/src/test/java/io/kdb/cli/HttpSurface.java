package io.kdb.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kdb.api.Database;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import io.kdb.server.status.FeedReplies;
import io.kdb.sql.session.Engine;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The routes as the OpenAPI document describes them, and the fields and metrics that a running server replies with. */
final class HttpSurface {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern LABEL_VALUE = Pattern.compile("=\"[^\"]*\"");

    private final List<String> lines = new ArrayList<>();
    private final HttpClient client;
    private final String url;
    private final JsonNode document;

    private HttpSurface(HttpClient client, String url) throws IOException, InterruptedException {
        this.client = client;
        this.url = url;
        document = JSON.readTree(get("/api/openapi.json"));
    }

    static List<String> lines(Path lake) throws IOException, InterruptedException {
        try (Database database = SqlSurface.smallDatabase();
                Server server = Server.start(
                        database, new ServerOptions().httpPort(0).pgPort(0).lake(lake));
                HttpClient client = HttpClient.newHttpClient()) {
            HttpSurface surface = new HttpSurface(client, server.url());
            surface.addRoutes();
            surface.addReplies();
            surface.addMetrics(surface.get("/metrics"));
            Engine engine = database.unwrap(Engine.class);
            surface.addMetrics(FeedReplies.metrics(engine));
            surface.addFields("/api/stats", FeedReplies.stats(engine));
            surface.addEvents();
            return surface.lines;
        }
    }

    private void addRoutes() {
        document.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("responses")) {
                        addRoute(method.toUpperCase(Locale.ROOT) + " " + path, operation, item.path("parameters"));
                    }
                }));
    }

    private void addRoute(String route, JsonNode operation, JsonNode sharedParameters) {
        TreeSet<String> required = new TreeSet<>();
        for (JsonNode parameter : Stream.concat(
                        sharedParameters.valueStream(),
                        operation.path("parameters").valueStream())
                .map(this::resolved)
                .toList()) {
            String name =
                    parameter.get("in").asText() + " " + parameter.get("name").asText();
            addSchema(route + " takes " + name, parameter.get("schema"));
            if (parameter.path("required").asBoolean()) {
                required.add(name);
            }
        }
        JsonNode body = operation.path("requestBody");
        body.path("content").forEachEntry((type, _) -> lines.add(route + " takes " + type));
        if (body.path("required").asBoolean()) {
            required.add("body");
        }
        lines.add(route + " requires " + required);
        if (operation.has("security") && operation.get("security").isEmpty()) {
            lines.add(route + " needs no login");
        }
        operation.get("responses").forEachEntry((status, response) -> {
            if (!status.equals("default")) {
                addResponse(route + " gives " + status, resolved(response));
            }
        });
    }

    private void addResponse(String place, JsonNode response) {
        lines.add(place);
        response.path("headers")
                .forEachEntry((name, header) ->
                        addSchema(place + " header " + name, resolved(header).get("schema")));
        response.path("content").forEachEntry((type, content) -> addSchema(place + " " + type, content.path("schema")));
    }

    private void addSchema(String place, JsonNode reference) {
        JsonNode schema = resolved(reference);
        lines.add(schema.has("type") ? place + ": " + schema.get("type").asText() : place);
        schema.path("enum").forEach(value -> lines.add(place + " may be " + value.asText()));
        schema.path("properties").forEachEntry((name, field) -> addSchema(place + " ." + name, field));
        if (schema.has("items")) {
            addSchema(place + "[]", schema.get("items"));
        }
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
    }

    private void addReplies() throws IOException, InterruptedException {
        addFields("/exec, a message", post("/exec", "INSERT INTO ticks VALUES ('2026-09-14T10:00', 'AAA', 1)"));
        addFields("/exec, rows", post("/exec", "VERIFY MATERIALIZED VIEW bars"));
        addFields("/exec, an error", post("/exec", "SELECT missing FROM ticks"));
        addFields("/exec, an error in a script", post("/exec", "SELECT 1; SELECT missing FROM ticks"));
        addFields("/exec, a hint", post("/exec", "CREATE MATERIALIZED VIEW v AS SELECT count(*) FROM ticks"));
        addFields("/imp", post("/imp?name=ticks&on_error=skip&dry_run=true", "ts,qty\n2026-09-14,1\n2026-09-15,x\n"));
        addFields("/write, an error", post("/write", "ticks"));
        addFields("/api/sessions", post("/api/sessions", ""));
        for (String path : List.of("/api/stats", "/health", "/settings")) {
            addFields(path, get(path));
        }
    }

    private void addEvents() throws IOException, InterruptedException {
        try (Stream<String> stream = client.send(
                        request("/api/subscribe?name=ticks").build(), BodyHandlers.ofLines())
                .body()) {
            Iterator<String> events = stream.iterator();
            addEvent(events);
            post("/exec", "INSERT INTO ticks VALUES ('2026-09-14T10:01', 'AAA', 2)");
            addEvent(events);
            post("/exec", "DROP TABLE ticks CASCADE");
            addEvent(events);
        }
    }

    private void addEvent(Iterator<String> events) throws IOException {
        String name = "";
        String line = events.next();
        for (; !line.startsWith("data:"); line = events.next()) {
            name = line.startsWith("event:") ? line : name;
        }
        addFields("/api/subscribe, " + name.replace(":", ""), line.substring("data:".length()));
    }

    /** Each sample, with the names of its labels and without its value. */
    private void addMetrics(String reply) {
        reply.lines()
                .filter(line -> !line.startsWith("# HELP"))
                .map(line -> line.startsWith("# TYPE ")
                        ? line.substring("# TYPE ".length())
                        : LABEL_VALUE.matcher(line).replaceAll("").split(" ")[0])
                .forEach(metric -> lines.add("metric " + metric));
    }

    private void addFields(String reply, String body) throws IOException {
        JSON.readTree(body).forEachEntry((name, value) -> addField("reply of " + reply + ": " + name, value));
    }

    private void addField(String place, JsonNode value) {
        lines.add(
                value.isNull()
                        ? place
                        : place + " " + value.getNodeType().name().toLowerCase(Locale.ROOT));
        value.forEachEntry((name, field) -> addField(place + "." + name, field));
        if (value.isArray()) {
            value.valueStream().filter(JsonNode::isObject).forEach(element -> addField(place + "[]", element));
        }
    }

    private String get(String path) throws IOException, InterruptedException {
        return client.send(request(path).build(), BodyHandlers.ofString()).body();
    }

    private String post(String path, String body) throws IOException, InterruptedException {
        return client.send(request(path).POST(BodyPublishers.ofString(body)).build(), BodyHandlers.ofString())
                .body();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path));
    }
}
