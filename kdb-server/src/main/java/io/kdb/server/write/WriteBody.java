package io.kdb.server.write;

import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.kdb.server.http.RequestBody;
import io.kdb.sql.file.source.Gunzip;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Objects;
import org.eclipse.jetty.server.Request;

/** The body of a request, unzipped, and refused once it is longer than a limit. */
final class WriteBody extends FilterInputStream {
    private final long maxBytes;
    private long count;

    private WriteBody(InputStream in, long maxBytes) {
        super(in);
        this.maxBytes = maxBytes;
    }

    static InputStream open(Request request, long maxBytes) throws IOException {
        String encoding = Objects.requireNonNullElse(request.getHeaders().get(Header.CONTENT_ENCODING), "");
        InputStream sent = RequestBody.of(request);
        return switch (encoding.toLowerCase(Locale.ROOT)) {
            case "", "identity" -> {
                if (request.getLength() > maxBytes) {
                    throw tooLong(maxBytes);
                }
                yield new WriteBody(sent, maxBytes);
            }
            case "gzip", "x-gzip" -> new WriteBody(Gunzip.of(sent), maxBytes);
            default ->
                throw new HttpResponseException(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE.getCode(),
                        "Content-Encoding '" + encoding + "' is not supported; use gzip or none");
        };
    }

    /** Reads the rest of a refused body. A client that is cut off as it sends would see no reply, and try again. */
    static void discard(Request request, long maxBytes) {
        try {
            if (request.getLength() <= maxBytes) {
                new WriteBody(RequestBody.of(request), maxBytes).transferTo(OutputStream.nullOutputStream());
            }
        } catch (IOException | HttpResponseException _) {
            // The first refusal is the one to report.
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int read = in.read(into, offset, length);
        count += Math.max(read, 0);
        if (count > maxBytes) {
            throw tooLong(maxBytes);
        }
        return read;
    }

    private static HttpResponseException tooLong(long maxBytes) {
        return new HttpResponseException(
                HttpStatus.CONTENT_TOO_LARGE.getCode(),
                "the body is longer than " + maxBytes + " bytes (--max-write-size); send smaller requests");
    }
}
