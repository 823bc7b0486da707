package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.kdb.server.http.Routes;
import io.kdb.server.port.PortLimits;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiTest {
    @AutoClose
    private static final TestServer SERVER = new TestServer();

    private final JsonNode description = SERVER.get("/api/openapi.json").json();

    @Test
    void describesEveryRouteAndNoOther() {
        List<String> described = new ArrayList<>();
        description
                .get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("responses")) {
                        described.add(method.toUpperCase(Locale.ROOT) + " " + path);
                    }
                }));
        assertThat(described).containsExactlyInAnyOrderElementsOf(registered());
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(description.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference -> description.at(reference.substring(1)).isObject());
    }

    /** These routes list their parameters when they refuse another. */
    @ParameterizedTest
    @CsvSource({"/imp, post", "/api/subscribe, get"})
    void describesEveryParameterAndNoOther(String path, String method) {
        List<String> described = description
                .get("paths")
                .get(path)
                .get(method)
                .get("parameters")
                .valueStream()
                .map(one -> one.has("$ref")
                        ? description.at(one.get("$ref").asText().substring(1))
                        : one)
                .filter(parameter -> parameter.get("in").asText().equals("query"))
                .map(parameter -> parameter.get("name").asText())
                .sorted()
                .toList();
        HttpRequest.Builder request = SERVER.request(path + "?name=t&other=1")
                .method(method.toUpperCase(Locale.ROOT), HttpRequest.BodyPublishers.noBody());
        assertThat(SERVER.send(request).error()).endsWith("(there are: " + String.join(" ", described) + ")");
    }

    private static List<String> registered() {
        List<Routes> groups = Server.routes(SERVER.engine(), PortLimits.DEFAULT, null);
        Javalin javalin = Javalin.create(config -> groups.forEach(group -> group.register(config.routes)));
        groups.forEach(Routes::stop);
        return Stream.concat(
                        javalin.unsafe.internalRouter.allHttpHandlers().stream()
                                .map(route -> route.endpoint.method.name() + " " + route.endpoint.path),
                        groups.stream()
                                .flatMap(group -> group.sinks().keySet().stream())
                                .map(path -> "POST " + path))
                .toList();
    }
}
