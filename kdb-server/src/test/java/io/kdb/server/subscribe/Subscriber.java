package io.kdb.server.subscribe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kdb.server.TestServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;

/** Reads server-sent events by the rules of a browser. */
final class Subscriber implements AutoCloseable {
    /** The lines up to an empty one. A comment is the field with no name. */
    record Block(String comment, String type, String id, String data) {
        JsonNode json() throws IOException {
            return new ObjectMapper().readTree(data);
        }
    }

    private final BufferedReader lines;

    Subscriber(TestServer server, String query, String... headers) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = server.client()
                .send(server.request("/api/subscribe?" + query, headers).build(), BodyHandlers.ofInputStream());
        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
        lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8));
        assertThat(nextBlock().comment()).isEqualTo("subscribed");
    }

    /** The next event, or null at the end of the stream. */
    Block next() throws IOException {
        Block block = nextBlock();
        while (block != null && block.data() == null) {
            block = nextBlock();
        }
        return block;
    }

    Block nextBlock() throws IOException {
        Map<String, String> fields = new HashMap<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.isEmpty()) {
                return new Block(fields.get(""), fields.get("event"), fields.get("id"), fields.get("data"));
            }
            String[] parts = line.split(": ", 2);
            fields.put(parts[0], parts[1]);
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
