package io.kdb.server.query;

import io.javalin.http.Context;
import io.kdb.sql.file.CsvImport;
import io.kdb.sql.file.CsvOptions;
import io.kdb.sql.file.Source;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** One request to {@code /imp}. */
record ImportRun(Context context, Engine engine, SqlSession session) {
    void run(Departure departure) throws IOException {
        Parameters parameters = new Parameters(context);
        InputStream file = Upload.of(context.req().getInputStream(), departure::watch);
        String name = "";
        if (context.isMultipartFormData()) {
            FormUpload form = new FormUpload(file, Objects.requireNonNull(context.contentType()), parameters);
            file = form;
            name = form.fileName();
        }
        name = Objects.requireNonNullElse(parameters.text("filename"), name.isEmpty() ? "upload" : name);
        CsvOptions options = ImportParameters.read(parameters, session.zone());
        boolean dryRun = parameters.isOn("dry_run");
        if (parameters.text("fmt") instanceof String format && !format.equals("json")) {
            throw Parameters.invalid("the reply is always JSON, so fmt cannot be '" + format + "'");
        }
        parameters.refuseOthers();
        reply(load(file, name, options, dryRun), dryRun);
    }

    private CsvImport.Outcome load(InputStream file, String name, CsvOptions options, boolean dryRun)
            throws IOException {
        if (exists(options.table())) {
            return session.importFile(Source.of(file, name), options, dryRun);
        }
        try (Spool spool = new Spool(file)) {
            return session.importFile(Source.repeatable(spool::open, name), options, dryRun);
        }
    }

    private boolean exists(String table) {
        try (Snapshot snapshot = engine.store().snapshot()) {
            return snapshot.table(table) != null;
        }
    }

    private void reply(CsvImport.Outcome outcome, boolean dryRun) throws IOException {
        TableSchema schema = outcome.schema();
        List<DataType> types =
                schema.columns().stream().map(column -> column.type()).toList();
        JsonObject json = JsonAnswer.begin(context)
                .put("table", schema.name())
                .put("created", outcome.created())
                .put("rows", outcome.rows())
                .columns(schema.columns().stream().map(column -> column.name()).toList(), types)
                .notices(outcome.remarks());
        if (dryRun) {
            json.rows("preview", types, outcome.preview().cursor());
        }
        json.end();
    }
}
