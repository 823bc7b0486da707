package io.kdb.server.http;

import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Stands before Javalin. It admits or refuses each request, serves the {@link Sink}s itself, and passes the rest on. */
final class Reception extends Handler.Wrapper {
    private final ConnectionCount connections;
    private final Gate gate;
    private final Map<String, Sink> sinks;

    Reception(ConnectionCount connections, Gate gate, Map<String, Sink> sinks) {
        this.connections = connections;
        this.gate = gate;
        this.sinks = sinks;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = request.getHttpURI().getPath();
        Sink sink = sinks.get(path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
        try {
            connections.admit(request, response);
            gate.admit(request, response);
            if (sink != null) {
                feed(sink, request, response);
            }
        } catch (IOException | RuntimeException | Error failure) {
            ErrorReplies.reply(response, failure, callback);
            return true;
        }
        if (sink == null) {
            return super.handle(request, response, callback);
        }
        response.setStatus(HttpStatus.NO_CONTENT_204);
        response.write(true, null, callback);
        return true;
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.BLOCKING;
    }

    private static void feed(Sink sink, Request request, Response response) throws IOException {
        if (!HttpMethod.POST.is(request.getMethod())) {
            response.getHeaders().put(HttpHeader.ALLOW, HttpMethod.POST.asString());
            throw new HttpResponseException(HttpStatus.METHOD_NOT_ALLOWED_405, "Method Not Allowed");
        }
        // The client is idle only while a read waits for it, and not while the request waits for memory or a sync.
        request.addIdleTimeoutListener(_ -> false);
        sink.take(request);
    }
}
