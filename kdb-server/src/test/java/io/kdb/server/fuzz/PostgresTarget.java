package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.KdbException;
import io.kdb.server.TestServer;
import io.kdb.server.pg.wire.Bytes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * All that a client sends on one connection to the PostgreSQL port of a server on the loopback address.
 *
 * <p>An input is messages with {@code ||} between them, each a type and a body, and gets its lengths here. The type
 * {@code ^} is a start-up message, and {@code !} is bytes as they are; an input that starts with neither is logged in
 * first. One with a password message goes to a server that has a user.
 */
final class PostgresTarget implements Target {
    private static final String LOGIN = "^\0\3\0\0user\0admin\0statement_timeout\0" + "500\0\0||";
    private static final int REPLY_BYTES = 1 << 20;
    private static final Pattern ERROR = Pattern.compile("\0C(\\w{5})\0(?:[^\0]+\0)*?M([^\0]*)");

    private final Destination destination = new Destination();
    private final TestServer open = new TestServer(destination.database(), _ -> {});
    private final TestServer guarded = new TestServer(options -> options.adminPassword("a password"));

    @Override
    public void feed(byte[] input) throws IOException {
        String text = new String(input, ISO_8859_1);
        Bytes request = frame(text.startsWith("^") || text.startsWith("!") ? text : LOGIN + text);
        try {
            check(exchange(text.contains("||p") ? guarded : open, request));
        } finally {
            destination.readAndRestore();
        }
    }

    private static Bytes frame(String messages) {
        Bytes request = new Bytes();
        for (String message : messages.split("\\|\\|")) {
            if (!message.isEmpty()) {
                char type = message.charAt(0);
                byte[] body = message.substring(1).getBytes(ISO_8859_1);
                if (type != '!' && type != '^') {
                    request.int8(type);
                }
                if (type != '!') {
                    request.int32(body.length + Integer.BYTES);
                }
                request.add(body);
            }
        }
        return request;
    }

    private static ByteBuffer exchange(TestServer server, Bytes request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.pgPort())) {
            socket.getOutputStream().write(request.array(), 0, request.size());
            socket.shutdownOutput();
            return ByteBuffer.wrap(socket.getInputStream().readNBytes(REPLY_BYTES));
        } catch (SocketException _) {
            // The server has hung up with input unread, as it may after a Terminate.
            return ByteBuffer.allocate(0);
        }
    }

    /** Every error must be a clear one. Throws the first. */
    private static void check(ByteBuffer replies) {
        List<KdbException> errors = new ArrayList<>();
        skipRefusalsToEncrypt(replies);
        while (replies.remaining() > Integer.BYTES) {
            byte type = replies.get();
            int length = replies.getInt() - Integer.BYTES;
            assertThat(length).as("the length of a reply").isNotNegative();
            byte[] body = new byte[Math.min(length, replies.remaining())];
            replies.get(body);
            if (type == 'E' && body.length == length) {
                errors.add(error(new String(body, ISO_8859_1)));
            }
        }
        if (!errors.isEmpty()) {
            throw errors.getFirst();
        }
    }

    /** Each is the single byte N. A notice has that type too, but never comes first. */
    private static void skipRefusalsToEncrypt(ByteBuffer replies) {
        while (replies.hasRemaining() && replies.get(replies.position()) == 'N') {
            replies.get();
        }
    }

    private static KdbException error(String body) {
        Matcher fields = ERROR.matcher(body);
        if (!fields.find() || !Refusals.isClear(fields.group(1), fields.group(2))) {
            throw new AssertionError(body.replace('\0', ' '));
        }
        return new KdbException(fields.group(2), fields.group(1), 0, 0, "");
    }

    @Override
    public void close() {
        try (open) {
            guarded.close();
        }
    }
}
