package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.Endpoint;
import io.kdb.cli.connection.LocalConnection;
import io.kdb.cli.connection.RemoteConnection;
import java.io.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that choose between a directory and a server. No flag takes a password, since other users can see flags. */
final class ConnectionOptions {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:KDB_URL}",
            description = "Use a running server, such as http://localhost:9000 (KDB_URL).")
    @Nullable
    String url;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            defaultValue = "${env:KDB_USER}",
            description = "Who logs in to the server (KDB_USER). The password is KDB_PASSWORD, or is asked for.")
    @Nullable
    String user;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            defaultValue = "${env:KDB_PASSWORD_FILE}",
            description = "A file whose first line is the password (KDB_PASSWORD_FILE).")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--tls-ca",
            paramLabel = "FILE",
            defaultValue = "${env:KDB_TLS_CA}",
            description = "PEM certificates to trust for an https URL (KDB_TLS_CA).")
    @Nullable
    Path trusted;

    @Mixin
    DatabaseOptions database = new DatabaseOptions();

    /** Connects to the server, or else opens a database in the given way. */
    Connection connect(Function<DatabaseOptions, Database> open) throws IOException {
        if (!isRemote()) {
            for (String flag : new String[] {"--user", "--password-file", "--tls-ca"}) {
                refuse(flag, "needs --url");
            }
            return LocalConnection.owning(open.apply(database));
        }
        for (OptionSpec flag :
                CommandSpec.forAnnotatedObject(new DatabaseOptions()).options()) {
            if (!flag.longestName().equals("--timezone")) {
                refuse(flag.longestName(), "cannot go with --url; it is for kdb serve to set");
            }
        }
        URI server = server();
        return RemoteConnection.open(new Endpoint(server, login(server), trusted), database.zone);
    }

    /** Tells a person at the prompt where statements go. */
    String describe() {
        if (isRemote()) {
            return "Connected to " + server() + (user == null ? "." : " as " + user + ".");
        }
        return database.hasDirectory()
                ? "The database is in " + database.directory + "."
                : "This database is temporary. To keep one, use: kdb sql --db DIR";
    }

    /** A flag wins over the environment. */
    private boolean isRemote() {
        if (url == null || url.isEmpty()) {
            return false;
        }
        if (database.hasDirectory() && isGiven("--url") == isGiven("--db")) {
            throw misuse("give either --db (KDB_DB) or --url (KDB_URL), not both");
        }
        return !isGiven("--db");
    }

    /** No message repeats the URL, which may hold a password. */
    private URI server() {
        String text = Objects.requireNonNull(url);
        if (text.contains("@")) {
            throw misuse("--url cannot hold a user or a password; use --user and KDB_PASSWORD");
        }
        try {
            URI parsed = new URI(text.contains("://") ? text : "http://" + text);
            if (parsed.getScheme() instanceof String scheme
                    && scheme.matches("(?i)https?")
                    && parsed.getHost() != null
                    && parsed.getPort() <= Character.MAX_VALUE
                    && parsed.getQuery() == null
                    && parsed.getFragment() == null) {
                return parsed;
            }
        } catch (URISyntaxException _) {
            // The message below says what a URL looks like.
        }
        throw misuse("--url takes a server's HTTP address, such as http://localhost:9000");
    }

    private Endpoint.@Nullable Login login(URI server) throws IOException {
        if (user == null) {
            refuse("--password-file", "needs --user");
            return null;
        }
        if (server.getScheme().equalsIgnoreCase("http") && !isLoopback(server.getHost())) {
            commandLine().getErr().println("Notice: the password is sent unencrypted; an https URL would protect it");
        }
        return new Endpoint.Login(user, password());
    }

    private static boolean isLoopback(String host) {
        try {
            return host.equalsIgnoreCase("localhost")
                    || InetAddress.ofLiteral(host).isLoopbackAddress();
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again where there is no terminal.
    private String password() throws IOException {
        if (passwordFile != null) {
            return Files.readString(passwordFile).lines().findFirst().orElse("");
        }
        if (System.getenv("KDB_PASSWORD") instanceof String password) {
            return password;
        }
        if (System.console() instanceof Console console
                && console.readPassword("Password for %s: ", user) instanceof char[] typed) {
            return new String(typed);
        }
        throw misuse("--user needs a password: set KDB_PASSWORD, or give --password-file");
    }

    private void refuse(String flag, String reason) {
        if (isGiven(flag)) {
            throw misuse(flag + " " + reason);
        }
    }

    private boolean isGiven(String flag) {
        return commandLine().getParseResult().hasMatchedOption(flag);
    }

    private ParameterException misuse(String message) {
        return new ParameterException(commandLine(), message);
    }

    private CommandLine commandLine() {
        return Objects.requireNonNull(command).commandLine();
    }
}
