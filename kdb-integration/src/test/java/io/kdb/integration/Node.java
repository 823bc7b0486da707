package io.kdb.integration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kdb.api.Database;
import io.kdb.api.Session;
import io.kdb.cli.ServerProcess;
import io.kdb.cli.endurance.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** A {@code kdb serve} that reads from Kafka, and can be killed and started again on its database. */
final class Node implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final ServerProcess.Launcher launcher;
    private ServerProcess process;

    /** Returns at once. */
    Node(ServerProcess.Launcher launcher) throws IOException {
        this.launcher = launcher;
        process = launcher.start();
    }

    static Node reading(Topic lines, Path database, String... flags) throws IOException {
        return new Node(ServerProcess.on(database)
                .flags("--kafka=" + lines.broker().address(), "--kafka-lines=" + lines.name())
                .flags(flags));
    }

    /** Makes a database before its server starts. */
    static Path prepare(Path folder, String... statements) {
        try (Database database = Database.open(folder);
                Session session = database.session()) {
            for (String statement : statements) {
                session.execute(statement).close();
            }
        }
        return folder;
    }

    ServerProcess process() {
        return process;
    }

    /** Kills it, if it is running, and starts it with the flags that it had and some more. */
    void restart(String... moreFlags) throws IOException {
        process.close();
        process = launcher.flags(moreFlags).start();
    }

    String get(String path) throws IOException, InterruptedException {
        return process.send(process.request(path)).body();
    }

    /** The feed's part of {@code /api/stats}. */
    JsonNode feed() throws IOException, InterruptedException {
        return JSON.readTree(get("/api/stats")).get("kafka");
    }

    JsonNode awaitState(String state) throws Exception {
        return Await.until(this::feed, feed -> feed.get("state").asText().equals(state));
    }

    /** Waits until the stored offsets of its partitions add up to at least so much. */
    JsonNode awaitOffsets(long total) throws Exception {
        return await(feed -> offsetsOf(feed) >= total);
    }

    static long offsetsOf(JsonNode feed) {
        return feed.findValues("offset").stream().mapToLong(JsonNode::asLong).sum();
    }

    /** Fails at once if the feed stops. */
    JsonNode await(Predicate<JsonNode> condition) throws Exception {
        return Await.until(this::feed, feed -> {
            if (feed.get("state").asText().equals("stopped")) {
                throw new AssertionError("the feed has stopped: " + feed);
            }
            return condition.test(feed);
        });
    }

    /** Waits until the lake has all that is committed. */
    void awaitLake() throws Exception {
        Await.until(
                () -> JSON.readTree(get("/api/stats")).get("lake"),
                tables -> !tables.isEmpty()
                        && tables.valueStream()
                                .allMatch(
                                        table -> table.get("pending_partitions").asInt() == 0));
    }

    /** Each row as its values, with | between them. */
    List<String> rows(String query) throws SQLException {
        try (Connection connection = process.connect()) {
            return Sql.rows(connection, query);
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
