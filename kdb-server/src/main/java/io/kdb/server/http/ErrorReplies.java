package io.kdb.server.http;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.kdb.api.KdbException;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Failures;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.ee10.servlet.ServletApiResponse;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Turns whatever a handler throws into {@code {"error":"..."}}. A {@link SqlException} gets the status of its state,
 * and Javalin's {@link HttpResponseException} carries its own. Clients retry after a 5xx, so bad input never gets one.
 */
public final class ErrorReplies extends ErrorHandler {
    private static final String JSON = "application/json";
    private static final int HEADER_LENGTH = 500;

    ErrorReplies() {}

    public static int statusOf(SqlState state) {
        return switch (state) {
            case INSUFFICIENT_PRIVILEGE -> HttpStatus.FORBIDDEN_403;
            case SERIALIZATION_FAILURE, DISK_FULL, IO_ERROR -> HttpStatus.SERVICE_UNAVAILABLE_503;
            case INTERNAL_ERROR, DATA_CORRUPTED -> HttpStatus.INTERNAL_SERVER_ERROR_500;
            default -> HttpStatus.BAD_REQUEST_400;
        };
    }

    static void reply(Exception failure, Context context) {
        reply(context.res(), failure);
    }

    static void reply(HttpServletResponse response, Throwable failure) {
        switch (failure) {
            case HttpResponseException refusal -> send(response, refusal.getStatus(), refusal.getMessage());
            case KdbException api when api.getCause() instanceof SqlException cause -> reply(response, cause);
            case UncheckedIOException wrapper
            when wrapper.getCause() instanceof IOException cause -> reply(response, cause);
            case IOException stalled when stalled.getCause() instanceof TimeoutException -> replyStalled(response);
            case IOException broken ->
                send(response, HttpStatus.BAD_REQUEST_400, "cannot read the request: " + broken.getMessage());
            default -> {
                SqlException error = Failures.of(failure);
                if (error.state() == SqlState.INTERNAL_ERROR) {
                    LoggerFactory.getLogger(ErrorReplies.class).error("a request failed", failure);
                }
                send(response, statusOf(error.state()), error.getMessage());
            }
        }
    }

    static void replyStalled(HttpServletResponse response) {
        send(
                response,
                HttpStatus.REQUEST_TIMEOUT_408,
                "the request stalled, or came at under 1 KiB a second, for longer than --client-timeout");
    }

    /** A reply that has begun cannot become an error. It is cut off, so that nobody takes it for a whole one. */
    private static void send(HttpServletResponse response, int status, @Nullable String message) {
        try {
            if (response.isCommitted()) {
                abort(response, new IOException(message));
                return;
            }
            response.resetBuffer();
            response.setStatus(status);
            response.setContentType(JSON);
            response.setHeader(HttpHeader.CONTENT_ENCODING.asString(), null);
            response.setHeader("Content-Disposition", null);
            // InfluxDB's clients look for the message in this header, and QuestDB's expects the reply in chunks.
            response.setHeader("X-InfluxDB-Error", asHeader(String.valueOf(message)));
            response.flushBuffer();
            response.getOutputStream().write(body(message));
        } catch (IOException gone) {
            abort(response, gone);
        }
    }

    private static void abort(HttpServletResponse response, IOException cause) {
        ((ServletApiResponse) response).getServletChannel().getEndPoint().close(cause);
    }

    private static String asHeader(String message) {
        return message.substring(0, Math.min(message.length(), HEADER_LENGTH)).replaceAll("[^ -~]", "?");
    }

    private static byte[] body(@Nullable String message) {
        char[] quoted = JsonStringEncoder.getInstance().quoteAsString(String.valueOf(message));
        return ("{\"error\":\"" + new String(quoted) + "\"}\n").getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public boolean errorPageForMethod(String method) {
        return true;
    }

    /** For what Jetty refuses before any route sees it. */
    @Override
    protected void generateResponse(
            Request request, Response response, int status, String message, Throwable cause, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, JSON);
        response.write(true, ByteBuffer.wrap(body(message)), callback);
    }
}
