package io.kdb.server.query;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.kdb.server.http.Parameters;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.session.Reply;
import java.io.IOException;

/** The rows of {@code /exec}. */
final class JsonAnswer implements Answer {
    private final Context context;
    private final JsonObject json;
    private final RowRange range;
    private final boolean countsAll;

    /** Whether the client looks for an error after the rows, so that the connection need not be cut to tell it. */
    private final boolean readsLateErrors;

    JsonAnswer(Context context, Parameters parameters) throws IOException {
        this.context = context;
        json = begin(context);
        range = new RowRange(parameters.text("limit"));
        countsAll = parameters.isOn("count");
        readsLateErrors = parameters.isOn("late_errors");
    }

    /** A reply that is one JSON object. */
    static JsonObject begin(Context context) throws IOException {
        context.contentType(ContentType.JSON);
        return new JsonObject(context.res().getOutputStream());
    }

    @Override
    public void rows(Reply.Rows rows) throws IOException {
        json.columns(rows.names(), rows.types()).notices(rows.notices());
        long sent = json.rows("dataset", rows.types(), range.of(rows.cursor()));
        json.put("count", countsAll ? range.countAll(rows.cursor()) : sent).end();
    }

    @Override
    public void breakOff(SqlException error) throws IOException {
        json.error(error).end();
        if (!readsLateErrors) {
            context.res().flushBuffer();
            throw error;
        }
    }
}
