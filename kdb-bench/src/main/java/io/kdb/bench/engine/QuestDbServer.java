package io.kdb.bench.engine;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A QuestDB process, with its telemetry off. */
public final class QuestDbServer extends ServerProcess {
    private final Settings settings;
    private boolean syncs;

    /**
     * What a run may choose.
     *
     * @param importFolder the one folder whose files {@code COPY} may read
     * @param sync whether commits are synced; by default QuestDB syncs nothing
     */
    public record Settings(Path importFolder, int threads, boolean sync) {}

    QuestDbServer(Path root, Settings settings) throws IOException {
        super(Product.QUESTDB, root);
        this.settings = settings;
        syncs = settings.sync();
    }

    boolean syncs() {
        return syncs;
    }

    /** It holds from the next start. */
    void setSyncs(boolean value) {
        syncs = value;
    }

    @Override
    String login() {
        return "qdb?user=admin&password=quest";
    }

    @Override
    ProcessBuilder command() throws IOException, URISyntaxException {
        Files.writeString(Files.createDirectories(root.resolve("conf")).resolve("server.conf"), configuration());
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseParallelGC",
                "--enable-native-access=io.questdb",
                "--module-path=" + jar(),
                "--module=io.questdb/io.questdb.ServerMain",
                "-d",
                root.toString());
    }

    private String configuration() {
        return """
                config.validation.strict=true
                telemetry.enabled=false
                http.min.enabled=false
                line.tcp.enabled=false
                line.udp.enabled=false
                http.net.bind.to=%s:%s
                pg.net.bind.to=%s:%s
                shared.worker.count=%s
                cairo.sql.parallel.filter.enabled=true
                cairo.sql.parallel.groupby.enabled=true
                cairo.commit.mode=%s
                cairo.sql.copy.root=%s
                query.timeout=20m
                """.formatted(
                HOST, httpPort, HOST, pgPort, settings.threads(), syncs ? "sync" : "nosync", settings.importFolder());
    }

    private static Path jar() throws IOException, URISyntaxException {
        URL main = Objects.requireNonNull(
                ClassLoader.getSystemResource("io/questdb/ServerMain.class"), "QuestDB is not on the class path");
        return Path.of(
                ((JarURLConnection) main.openConnection()).getJarFileURL().toURI());
    }
}
