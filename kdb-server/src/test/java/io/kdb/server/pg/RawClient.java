package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Message;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Speaks the protocol by hand to a test's own server. Each reply is shown as its type and what matters of its body. */
final class RawClient implements AutoCloseable {
    static final int VERSION = 3 << 16;

    /** Only so that a test that has gone wrong ends. */
    private static final int PATIENCE_MILLIS = 60_000;

    private final Socket socket;
    private final DataInputStream in;
    private int process;
    private int secret;

    RawClient(TestServer server) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), server.pgPort());
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static RawClient loggedIn(TestServer server) throws IOException {
        RawClient client = new RawClient(server);
        assertThat(client.start(VERSION, "user", "admin", "").replies()).endsWith("Z I");
        return client;
    }

    /** Strings end with a zero byte; numbers and characters take the bytes of their Java type, a character one. */
    static byte[] bytes(Object... fields) {
        Bytes out = new Bytes();
        for (Object field : fields) {
            switch (field) {
                case String text -> out.string(text);
                case Character letter -> out.int8(letter);
                case Short number -> out.int16(number);
                case Integer number -> out.int32(number);
                default -> out.add((byte[]) field);
            }
        }
        return Arrays.copyOf(out.array(), out.size());
    }

    RawClient write(Object... fields) throws IOException {
        socket.getOutputStream().write(bytes(fields));
        return this;
    }

    RawClient start(Object... fields) throws IOException {
        return write(bytes(fields).length + Integer.BYTES, bytes(fields));
    }

    RawClient send(char type, Object... fields) throws IOException {
        return write(type, bytes(fields).length + Integer.BYTES, bytes(fields));
    }

    RawClient parse(String name, String sql) throws IOException {
        return send('P', name, sql, (short) 0);
    }

    RawClient bind(String portal, String statement, String... values) throws IOException {
        List<Object> fields = new ArrayList<>(List.of(portal, statement, (short) 0, (short) values.length));
        for (String value : values) {
            byte[] text = value.getBytes(StandardCharsets.UTF_8);
            fields.add(bytes(text.length, text));
        }
        return send('B', bytes(fields.toArray()), (short) 0);
    }

    /** Parse, Bind and Execute, all unnamed. */
    RawClient run(String sql, String... values) throws IOException {
        return parse("", sql).bind("", "", values).send('E', "", 0);
    }

    List<String> sync() throws IOException {
        return send('S').replies();
    }

    List<String> query(String sql) throws IOException {
        return send('Q', sql).replies();
    }

    int readByte() throws IOException {
        return in.read();
    }

    int process() {
        return process;
    }

    int secret() {
        return secret;
    }

    /** The replies up to the next ReadyForQuery, or up to {@code closed}. */
    List<String> replies() throws IOException {
        List<String> replies = new ArrayList<>();
        do {
            replies.add(reply());
        } while (!replies.getLast().startsWith("Z") && !replies.getLast().equals("closed"));
        return replies;
    }

    String reply() throws IOException {
        int type = in.read();
        if (type < 0) {
            return "closed";
        }
        byte[] body = in.readNBytes(in.readInt() - Integer.BYTES);
        return ((char) type + " " + show(type, new Message(body, 0, body.length))).strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String show(int type, Message body) {
        return switch (type) {
            case 'C' -> body.string();
            case 'Z', 'd' -> body.rest();
            case 'S' -> body.string() + "=" + body.string();
            case 'R' -> String.valueOf(body.int32());
            case 'v' -> body.int32() + " " + body.int32() + " " + body.rest();
            case 'E', 'N' -> report(body);
            case 't' -> list(body, () -> body.int32());
            case 'D' -> list(body, () -> body.field() instanceof Message value ? value.rest() : null);
            case 'T' -> list(body, () -> column(body));
            case 'K' -> {
                process = body.int32();
                secret = body.int32();
                yield "";
            }
            default -> "";
        };
    }

    private static String list(Message body, Supplier<Object> item) {
        return IntStream.range(0, body.count())
                .mapToObj(_ -> String.valueOf(item.get()))
                .collect(Collectors.joining("|"));
    }

    private static String column(Message body) {
        String name = body.string();
        body.int32();
        body.int16();
        int oid = body.int32();
        body.int64();
        return name + ":" + oid;
    }

    private static String report(Message body) {
        Map<Character, String> fields = new HashMap<>();
        for (int code = body.int8(); code != 0; code = body.int8()) {
            fields.put((char) code, body.string());
        }
        return fields.get('S') + " " + fields.get('C') + (fields.containsKey('P') ? " at " + fields.get('P') : "")
                + ": " + fields.get('M');
    }
}
