package io.kdb.bench.engine;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * One kept HTTP/1.1 connection, for one thread at a time. It is this bare so that a tick's time is the server's: a small
 * request is one write and one read on the caller's thread.
 */
final class HttpLine implements Closeable {
    private static final int HEX = 16;

    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final InputStream in;
    private final OutputStream out;
    private final String host;

    record Reply(int status, String body) {}

    /** Writes a body of the length that was announced. */
    interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    HttpLine(String host, int port) throws IOException {
        this.host = host + ":" + port;
        socket.connect(new InetSocketAddress(host, port));
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
        out = new BufferedOutputStream(socket.getOutputStream());
    }

    Reply send(String method, String path, long bytes, Body body) throws IOException {
        out.write((method + " " + path + " HTTP/1.1\r\nHost: " + host + "\r\nContent-Length: " + bytes + "\r\n\r\n")
                .getBytes(StandardCharsets.US_ASCII));
        body.writeTo(out);
        out.flush();

        int status = Integer.parseInt(readLine().split(" ")[1]);
        int length = 0;
        boolean isChunked = false;
        for (String header = readLine(); !header.isEmpty(); header = readLine()) {
            String value = header.substring(header.indexOf(':') + 1).strip();
            switch (header.substring(0, header.indexOf(':')).toLowerCase(Locale.ROOT)) {
                case "content-length" -> length = Integer.parseInt(value);
                case "transfer-encoding" -> isChunked = true;
                default -> {}
            }
        }
        return new Reply(status, new String(isChunked ? readChunks() : in.readNBytes(length), StandardCharsets.UTF_8));
    }

    private byte[] readChunks() throws IOException {
        var body = new ByteArrayOutputStream();
        int length;
        do {
            length = Integer.parseInt(readLine(), HEX);
            body.writeBytes(in.readNBytes(length));
            readLine();
        } while (length > 0);
        return body.toByteArray();
    }

    private String readLine() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
