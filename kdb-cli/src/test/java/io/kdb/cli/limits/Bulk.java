package io.kdb.cli.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A large body that takes little memory: a start, a piece so many times, and an end. */
record Bulk(byte[] start, byte[] piece, long times, byte[] end) {
    static final long MIB = 1 << 20;

    /** More than any test could wait for. */
    static final long ENDLESS = 1L << 50;

    private static final int HANG_GUARD_MILLIS = 300_000;

    /** Of about so many bytes. */
    static Bulk of(String start, String repeated, long bytes, String end) {
        byte[] piece = repeated.repeat(Math.ceilDiv(1 << 16, repeated.length())).getBytes(UTF_8);
        return new Bulk(start.getBytes(UTF_8), piece, bytes / piece.length, end.getBytes(UTF_8));
    }

    static Bulk of(String text) {
        return new Bulk(text.getBytes(UTF_8), new byte[0], 0, new byte[0]);
    }

    /** Members of gzip may follow each other, so the piece is packed once. */
    Bulk gzipped() {
        return new Bulk(gzip(start), gzip(piece), times, gzip(end));
    }

    /** A zip file that holds this as its one entry. */
    Bulk zipped() throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            zip.putNextEntry(new ZipEntry("data"));
            writeTo(zip);
        }
        return new Bulk(archive.toByteArray(), new byte[0], 0, new byte[0]);
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(start);
        for (long i = 0; i < times; i++) {
            out.write(piece);
        }
        out.write(end);
    }

    /** Returns the reply's status and body. Unlike the JDK's client, it hears a reply that comes while it sends. */
    String postTo(URI url, String... headers) throws IOException {
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.setSoTimeout(HANG_GUARD_MILLIS);
            Thread.ofVirtual().start(() -> send(socket, url, headers));
            BufferedReader reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String status = reply.readLine().split(" ")[1];
            return status + " "
                    + reply.lines()
                            .filter(line -> line.startsWith("{"))
                            .findFirst()
                            .orElse("");
        }
    }

    private void send(Socket socket, URI url, String... headers) {
        try {
            OutputStream out = new BufferedOutputStream(socket.getOutputStream(), 1 << 16);
            String target = url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
            out.write(("POST " + target + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n").getBytes(UTF_8));
            for (String header : headers) {
                out.write((header + "\r\n").getBytes(UTF_8));
            }
            out.write("Transfer-Encoding: chunked\r\n\r\n".getBytes(UTF_8));
            new Bulk(chunk(start), chunk(piece), times, chunk(end)).writeTo(out);
            out.write("0\r\n\r\n".getBytes(UTF_8));
            out.flush();
        } catch (IOException _) {
            // The reply has come, or its absence fails the test.
        }
    }

    private static byte[] chunk(byte[] bytes) {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        if (bytes.length > 0) {
            chunk.writeBytes((Integer.toHexString(bytes.length) + "\r\n").getBytes(UTF_8));
            chunk.writeBytes(bytes);
            chunk.writeBytes("\r\n".getBytes(UTF_8));
        }
        return chunk.toByteArray();
    }

    private static byte[] gzip(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return packed.toByteArray();
    }
}
