package io.kdb.server.query;

import io.javalin.http.Context;
import io.kdb.server.http.Parameters;
import io.kdb.server.http.RequestBody;
import io.kdb.sql.file.FileLoad;
import io.kdb.sql.file.LoadOptions;
import io.kdb.sql.file.source.Source;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** One request to {@code /imp}. */
record ImportRun(Context context, SqlSession session) {
    void run(Departure departure) throws IOException {
        Parameters parameters = new Parameters(context);
        InputStream file = Upload.of(RequestBody.of(context), departure::watch);
        String name = "";
        if (context.isMultipartFormData()) {
            FormUpload form = new FormUpload(file, Objects.requireNonNull(context.contentType()), parameters);
            file = form;
            name = form.fileName();
        }
        name = Objects.requireNonNullElse(parameters.text("filename"), name.isEmpty() ? "upload" : name);
        LoadOptions options = ImportParameters.read(parameters, session.zone());
        boolean dryRun = parameters.isOn("dry_run");
        if (parameters.text("fmt") instanceof String format && !format.equals("json")) {
            throw Parameters.invalid("the reply is always JSON, so fmt cannot be '" + format + "'");
        }
        parameters.refuseOthers();
        reply(session.importFile(Source.of(file, name), options, dryRun), dryRun);
    }

    private void reply(FileLoad.Outcome outcome, boolean dryRun) throws IOException {
        TableSchema schema = outcome.schema();
        List<DataType> types =
                schema.columns().stream().map(column -> column.type()).toList();
        JsonObject json = JsonAnswer.begin(context)
                .put("table", schema.name())
                .put("created", outcome.created())
                .put("rows", outcome.rows())
                .columns(schema.columns().stream().map(column -> column.name()).toList(), types)
                .notices(outcome.remarks());
        if (!outcome.rejected().isEmpty()) {
            json.put("header", outcome.header())
                    .putObjects(
                            "rejected",
                            outcome.rejected(),
                            row -> json.put("line", row.line())
                                    .put("reason", row.reason())
                                    .put("text", row.text()));
        }
        if (dryRun) {
            json.rows("preview", types, outcome.preview().cursor());
        }
        json.end();
    }
}
