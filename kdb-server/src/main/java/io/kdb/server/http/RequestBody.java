package io.kdb.server.http;

import io.javalin.http.Context;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import org.eclipse.jetty.server.Request;

/**
 * The body of a request, which fails if it only drips. A request holds memory or a transaction while it is read, and a
 * byte now and then would defeat the idle timeout. So waiting for the client uses that time up, and each KiB gives a
 * second of it back.
 */
public final class RequestBody extends FilterInputStream {
    private static final String ATTRIBUTE = RequestBody.class.getName();
    private static final long NANOS_PER_BYTE = Math.ceilDiv(TimeUnit.SECONDS.toNanos(1), 1024);

    private final LongSupplier clockNanos;
    private final long patienceNanos;
    private long leftNanos;

    RequestBody(InputStream in, long patienceNanos, LongSupplier clockNanos) {
        super(in);
        this.clockNanos = clockNanos;
        this.patienceNanos = patienceNanos;
        leftNanos = patienceNanos;
    }

    /** The same stream each time. Closing it does nothing, so that the rest of a refused body can still be read. */
    public static InputStream of(Context context) throws IOException {
        return of(Connections.requestOf(context), context.req().getInputStream());
    }

    /** The same for a {@link Sink}. */
    public static InputStream of(Request request) {
        return of(request, Request.asInputStream(request));
    }

    private static InputStream of(Request request, InputStream in) {
        if (request.getAttribute(ATTRIBUTE) instanceof RequestBody known) {
            return known;
        }
        long patienceMillis =
                request.getConnectionMetaData().getConnection().getEndPoint().getIdleTimeout();
        RequestBody body = new RequestBody(in, TimeUnit.MILLISECONDS.toNanos(patienceMillis), System::nanoTime);
        request.setAttribute(ATTRIBUTE, body);
        return body;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (leftNanos < 0) {
            throw new IOException(new TimeoutException("the request comes too slowly"));
        }
        long start = clockNanos.getAsLong();
        int read = in.read(into, offset, length);
        long waited = clockNanos.getAsLong() - start;
        leftNanos += Math.min(patienceNanos - leftNanos, Math.max(read, 0) * NANOS_PER_BYTE - waited);
        return read;
    }

    @Override
    public void close() {
        // The stream belongs to Jetty.
    }
}
