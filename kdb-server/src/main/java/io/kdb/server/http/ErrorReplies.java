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
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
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
    /** InfluxDB's clients look for the message here. QuestDB's expects the reply in chunks, so the headers go out first. */
    private static final String MESSAGE_HEADER = "X-InfluxDB-Error";

    private static final Refusal STALLED = new Refusal(
            HttpStatus.REQUEST_TIMEOUT_408,
            "the request stalled, or came at under 1 KiB a second, for longer than --client-timeout");

    private record Refusal(int status, String message) {}

    ErrorReplies() {}

    public static int statusOf(SqlState state) {
        return switch (state) {
            case INSUFFICIENT_PRIVILEGE -> HttpStatus.FORBIDDEN_403;
            case SERIALIZATION_FAILURE, STATEMENT_COMPLETION_UNKNOWN, DISK_FULL, IO_ERROR ->
                HttpStatus.SERVICE_UNAVAILABLE_503;
            case INTERNAL_ERROR, DATA_CORRUPTED -> HttpStatus.INTERNAL_SERVER_ERROR_500;
            default -> HttpStatus.BAD_REQUEST_400;
        };
    }

    public static void reply(Exception failure, Context context) {
        reply(context.res(), failure);
    }

    static void reply(HttpServletResponse response, Throwable failure) {
        send(response, refusalOf(failure));
    }

    /** For a request that has not reached Javalin. */
    static void reply(Response response, Throwable failure, Callback callback) {
        Refusal refusal = refusalOf(failure);
        response.setStatus(refusal.status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, JSON).put(MESSAGE_HEADER, asHeader(refusal.message));
        if (!response.getRequest().consumeAvailable()) {
            response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
        }
        Runnable writeBody = () -> response.write(true, ByteBuffer.wrap(body(refusal.message)), callback);
        response.write(false, null, Callback.from(writeBody, callback::failed));
    }

    static void replyStalled(HttpServletResponse response) {
        send(response, STALLED);
    }

    private static Refusal refusalOf(Throwable failure) {
        return switch (failure) {
            case HttpResponseException refusal ->
                new Refusal(refusal.getStatus(), String.valueOf(refusal.getMessage()));
            case KdbException api when api.getCause() instanceof SqlException cause -> refusalOf(cause);
            case UncheckedIOException wrapper when wrapper.getCause() instanceof IOException cause -> refusalOf(cause);
            case IOException stalled when stalled.getCause() instanceof TimeoutException -> STALLED;
            case IOException _, HttpException _ ->
                new Refusal(HttpStatus.BAD_REQUEST_400, "cannot read the request: " + failure.getMessage());
            default -> {
                SqlException error = Failures.of(failure);
                if (error.state() == SqlState.INTERNAL_ERROR) {
                    LoggerFactory.getLogger(ErrorReplies.class).error("a request failed", failure);
                }
                yield new Refusal(statusOf(error.state()), String.valueOf(error.getMessage()));
            }
        };
    }

    /** A reply that has begun cannot become an error. It is cut off, so that nobody takes it for a whole one. */
    private static void send(HttpServletResponse response, Refusal refusal) {
        try {
            if (response.isCommitted()) {
                abort(response, new IOException(refusal.message));
                return;
            }
            response.resetBuffer();
            response.setStatus(refusal.status);
            response.setContentType(JSON);
            response.setHeader(HttpHeader.CONTENT_ENCODING.asString(), null);
            response.setHeader("Content-Disposition", null);
            response.setHeader(MESSAGE_HEADER, asHeader(refusal.message));
            response.flushBuffer();
            response.getOutputStream().write(body(refusal.message));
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
