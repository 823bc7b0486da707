package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.Javalin;
import io.kdb.server.http.Routes;
import io.kdb.server.port.PortLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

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

    private static List<String> registered() {
        List<Routes> groups = Server.routes(SERVER.engine(), PortLimits.DEFAULT);
        Javalin javalin = Javalin.create(config -> groups.forEach(group -> group.register(config.routes)));
        groups.forEach(Routes::stop);
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(route -> route.endpoint.method.name() + " " + route.endpoint.path)
                .toList();
    }
}
