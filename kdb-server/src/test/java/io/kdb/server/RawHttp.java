package io.kdb.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;

/** One connection to the HTTP port, for requests that a proper client would not send. */
public final class RawHttp implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader in;

    public RawHttp(TestServer server) throws IOException {
        this(server.httpPort());
    }

    public RawHttp(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    public RawHttp send(String... lines) throws IOException {
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n").getBytes(UTF_8));
        return this;
    }

    /** Reads the head of the next reply. */
    public int status() throws IOException {
        int status = Integer.parseInt(in.readLine().split(" ")[1]);
        in.lines().takeWhile(line -> !line.isEmpty()).forEach(_ -> {});
        return status;
    }

    public void skip(int chars) throws IOException {
        in.skip(chars);
    }

    /** Whether a reply has begun to arrive. */
    public boolean hasReply() throws IOException {
        return in.ready();
    }

    /** Reads until the server closes the connection. */
    public String rest() throws IOException {
        return in.readAllAsString();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
