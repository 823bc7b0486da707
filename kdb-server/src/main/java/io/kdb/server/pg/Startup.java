package io.kdb.server.pg;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Link;
import io.kdb.server.pg.wire.Message;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Reads what a client sends first: requests for encryption, and then a login or a request to cancel. */
final class Startup {
    private static final int MAJOR_VERSION = 3;
    private static final int CANCEL = 1234 << 16 | 5678;
    private static final int SSL = 1234 << 16 | 5679;
    private static final int GSS_ENCRYPTION = 1234 << 16 | 5680;
    private static final int MOST_BYTES = 10_000;
    private static final String EXTENSION_PREFIX = "_pq_.";

    /** One word of {@code options}, in which a backslash makes the next character plain. */
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\\\\]|\\\\.)++");

    sealed interface Request {}

    record Cancel(CancelKey key) implements Request {}

    record Login(String user, Map<String, String> settings) implements Request {}

    private final Link link;
    private final Inbox in;
    private final Outbox out;
    private final @Nullable SSLContext tls;

    Startup(Link link, Inbox in, Outbox out, @Nullable SSLContext tls) {
        this.link = link;
        this.in = in;
        this.out = out;
        this.tls = tls;
    }

    Request read() {
        Set<Integer> asked = new HashSet<>();
        while (true) {
            Message message = next();
            int code = message.int32();
            if (code == CANCEL) {
                return new Cancel(new CancelKey(message.int32(), message.int32()));
            }
            if (code != SSL && code != GSS_ENCRYPTION) {
                return login(code >>> Short.SIZE, code & 0xffff, message);
            }
            if (!asked.add(code)) {
                throw Message.malformed("encryption was asked for twice");
            }
            negotiate(code == SSL ? tls : null);
        }
    }

    private Message next() {
        if (in.peekType() != 0) {
            throw new Disconnect(
                    SqlState.PROTOCOL_VIOLATION,
                    "this is the PostgreSQL port, and the client did not begin with a start-up message");
        }
        return in.body(MOST_BYTES, "a start-up message");
    }

    private void negotiate(@Nullable SSLContext context) {
        if (context == null) {
            out.answer('N');
            return;
        }
        if (!in.isEmpty()) {
            // Bytes from before the handshake would pass for encrypted ones.
            throw Message.malformed("unencrypted data follows the request for TLS");
        }
        out.answer('S');
        link.startTls(context);
    }

    private Login login(int major, int minor, Message message) {
        if (major != MAJOR_VERSION) {
            throw new Disconnect(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "protocol " + major + "." + minor + " is not supported; the server speaks 3.0");
        }
        if (tls != null && !link.isEncrypted()) {
            throw new Disconnect(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    "this server takes only encrypted connections; connect with sslmode=require");
        }
        String user = "";
        Map<String, String> settings = new LinkedHashMap<>();
        List<String> extensions = new ArrayList<>();
        for (String name = message.string(); !name.isEmpty(); name = message.string()) {
            String value = message.string();
            switch (name) {
                case "user" -> user = value;
                case "database" -> {}
                case "options" -> readOptions(value, settings);
                case "replication" -> refuseReplication(value);
                case String other when other.startsWith(EXTENSION_PREFIX) -> extensions.add(other);
                default -> settings.put(name, value);
            }
        }
        message.end();
        if (user.isEmpty()) {
            throw new Disconnect(SqlState.INVALID_AUTHORIZATION_SPECIFICATION, "the start-up message names no user");
        }
        if (minor > 0 || !extensions.isEmpty()) {
            declineExtensions(extensions);
        }
        return new Login(user, settings);
    }

    /** NegotiateProtocolVersion: the version that will be spoken, and the extensions that are not understood. */
    private void declineExtensions(List<String> extensions) {
        Bytes body = out.begin('v').int32(MAJOR_VERSION << Short.SIZE).int32(extensions.size());
        extensions.forEach(body::string);
        out.end();
    }

    /** Reads {@code -c name=value} and {@code --name=value}. A parameter of the same name wins. */
    private static void readOptions(String options, Map<String, String> settings) {
        Map<String, String> given = new LinkedHashMap<>();
        Matcher words = WORD.matcher(options);
        while (words.find()) {
            String word = words.group();
            if (word.equals("-c") && words.find()) {
                word += words.group();
            }
            String[] pair = word.replaceAll("\\\\(.)", "$1").split("=", 2);
            if (pair.length < 2 || !(word.startsWith("-c") || word.startsWith("--"))) {
                throw new Disconnect(
                        SqlState.SYNTAX_ERROR, "each of the options must have the form -c name=value: " + options);
            }
            given.put(pair[0].substring(2).replace('-', '_'), pair[1]);
        }
        given.forEach(settings::putIfAbsent);
    }

    private static void refuseReplication(String value) {
        if (!Set.of("false", "off", "no", "0").contains(value.toLowerCase(Locale.ROOT))) {
            throw new Disconnect(SqlState.FEATURE_NOT_SUPPORTED, "replication connections are not supported");
        }
    }
}
