package io.kdb.bench.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.kdb.bench.engine.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes a run as one JSON object. A figure that does not exist is {@code null}. */
public final class JsonReport {
    private JsonReport() {}

    public static void write(Path file, Conditions conditions, List<Line> lines) throws IOException {
        try (var writer = Files.newBufferedWriter(file);
                var json = new JsonFactory().createGenerator(writer).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField("rows", conditions.rows());
            json.writeNumberField("threads", conditions.threads());
            json.writeArrayFieldStart("notes");
            for (String note : conditions.notes()) {
                json.writeString(note);
            }
            json.writeEndArray();
            json.writeArrayFieldStart("results");
            for (Line line : lines) {
                writeLine(json, line);
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static void writeLine(JsonGenerator json, Line line) throws IOException {
        json.writeStartObject();
        json.writeStringField("id", line.id());
        json.writeStringField("unit", line.unit().label());
        writeFields(json, line.measured(), Outcome.Measured::median);
        json.writeObjectField("ratio", line.ratio().isPresent() ? line.ratio().getAsDouble() : null);
        if (line.unit() == Unit.LATENCY) {
            writeObject(json, "p99", line.measured(), Outcome.Measured::p99);
            writeObject(json, "stale", line.measured(), Outcome.Measured::staleRounds);
            writeObject(json, "ticks", line.measured(), Outcome.Measured::rounds);
        } else if (line.unit() == Unit.TAIL_LATENCY) {
            writeObject(json, "p99", line.measured(), Outcome.Measured::p99);
            writeObject(json, "p999", line.measured(), Outcome.Measured::p999);
            writeObject(json, "ticks", line.measured(), Outcome.Measured::rounds);
        }
        if (!line.failures().isEmpty()) {
            writeObject(json, "errors", line.failures(), Outcome.Failed::reason);
        }
        json.writeEndObject();
    }

    private static <T> void writeObject(
            JsonGenerator json, String name, Map<Product, T> outcomes, Function<T, Object> value) throws IOException {
        json.writeObjectFieldStart(name);
        writeFields(json, outcomes, value);
        json.writeEndObject();
    }

    private static <T> void writeFields(JsonGenerator json, Map<Product, T> outcomes, Function<T, Object> value)
            throws IOException {
        for (Product product : Product.values()) {
            T outcome = outcomes.get(product);
            json.writeObjectField(product.key(), outcome == null ? null : value.apply(outcome));
        }
    }
}
