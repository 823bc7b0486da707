package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.cli.print.Streams;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs a script as {@code kdb sql} does, and then serves its database for a moment on loopback. The launcher has the JVM
 * record this run, and later ones start from the classes that it loaded.
 */
final class WarmUp {
    private WarmUp() {}

    /** Takes the script, and a directory for the database. */
    static void main(String[] arguments) throws IOException {
        int status = Main.run(Streams.standard(), "sql", "-f", arguments[0], "--db", arguments[1]);
        if (status == 0) {
            List<String> queries = Files.readAllLines(Path.of(arguments[0])).stream()
                    .filter(line -> line.startsWith("SELECT"))
                    .toList();
            serve(Path.of(arguments[1]), queries);
        }
        System.exit(status);
    }

    private static void serve(Path directory, List<String> queries) throws IOException {
        Server.preload();
        try (StopSignal _ = new StopSignal();
                Database database = Database.open(directory, Settings.defaults());
                Server server =
                        Server.start(database, new ServerOptions().httpPort(0).pgPort(0))) {
            WarmUpClient.ask(server.pgPort(), queries);
            request(server.url() + "/ping", "");
            request(server.url() + "/exec", queries.getFirst());
            request(server.url() + "/write", "ticks,sym=S1 broker=1i,px=1.5,qty=10i");
            String csv = request(server.url() + "/exp", "SELECT * FROM ticks");
            request(server.url() + "/imp?name=guessed", csv);
            request(server.url() + "/imp?name=ticks", csv);
        }
    }

    private static String request(String url, String body) throws IOException {
        URLConnection request = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        if (!body.isEmpty()) {
            request.setRequestProperty("Content-Type", "text/plain");
            request.setDoOutput(true);
            request.getOutputStream().write(body.getBytes(UTF_8));
        }
        try (InputStream reply = request.getInputStream()) {
            return new String(reply.readAllBytes(), UTF_8);
        }
    }
}
