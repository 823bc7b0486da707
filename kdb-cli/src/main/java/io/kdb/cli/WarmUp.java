package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.cli.print.Streams;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;

/** Runs a command, and then a server for a moment. The launcher archives the classes that this loads. */
final class WarmUp {
    private WarmUp() {}

    static void main(String[] arguments) throws IOException {
        int status = Main.run(Streams.standard(), arguments);
        try (Database database = Database.temporary(Settings.defaults());
                Server server =
                        Server.start(database, new ServerOptions().httpPort(0).pgPort(0))) {
            post(server.url() + "/write", "ticks,sym=A px=1.5");
            post(server.url() + "/exec", "SELECT * FROM ticks");
        }
        System.exit(status);
    }

    private static void post(String url, String body) throws IOException {
        URLConnection request = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestProperty("Content-Type", "text/plain");
        request.setDoOutput(true);
        request.getOutputStream().write(body.getBytes(UTF_8));
        request.getInputStream().close();
    }
}
