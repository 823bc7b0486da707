package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;

/** As much of a PostgreSQL driver as {@link WarmUp} needs: it asks queries, and passes over their rows. */
final class WarmUpClient {
    private static final String VERSION = "\0\3\0\0";
    /** A count of two bytes, of parameters or of formats. */
    private static final String NONE = "\0\0";

    private final Socket socket;
    private final DataInputStream in;

    private WarmUpClient(Socket socket) throws IOException {
        this.socket = socket;
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Asks each query in the simple protocol and in the extended one. */
    static void ask(int port, List<String> queries) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setTcpNoDelay(true);
            WarmUpClient client = new WarmUpClient(socket);
            client.send("", VERSION + "user\0admin\0TimeZone\0UTC\0options\0-c DateStyle=ISO\0\0");
            client.awaitReady();
            client.askSimply("SET application_name = 'warm-up'");
            for (String query : queries) {
                client.askSimply(query);
                client.askInSteps(query);
            }
            client.send("X", "");
        }
    }

    private void askSimply(String query) throws IOException {
        send("Q", query + "\0");
        awaitReady();
    }

    /** Parse, Bind, Describe, Execute and Sync, with the unnamed statement and portal. */
    private void askInSteps(String query) throws IOException {
        send("P", "\0" + query + "\0" + NONE);
        send("B", "\0\0" + NONE + NONE + NONE);
        send("D", "P\0");
        send("E", "\0" + NONE + NONE);
        send("S", "");
        awaitReady();
    }

    private void send(String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        int length = Integer.BYTES + bytes.length;
        ByteBuffer message = ByteBuffer.allocate(type.length() + length);
        socket.getOutputStream()
                .write(message.put(type.getBytes(UTF_8))
                        .putInt(length)
                        .put(bytes)
                        .array());
    }

    private void awaitReady() throws IOException {
        int type;
        do {
            type = in.readByte();
            byte[] body = in.readNBytes(in.readInt() - Integer.BYTES);
            if (type == 'E') {
                throw new IOException(new String(body, UTF_8).replace('\0', ' '));
            }
        } while (type != 'Z');
    }
}
