package io.kdb.cli.connection;

import io.kdb.api.Column;
import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Script;
import io.kdb.api.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session of a database in this process. */
public final class LocalConnection implements Connection {
    private final Database database;
    private final Session session;
    private final @Nullable Database owned;

    private LocalConnection(Database database, @Nullable Database owned) {
        this.database = database;
        session = database.session();
        this.owned = owned;
    }

    /** Leaves the database open at the end. */
    public static Connection to(Database database) {
        return new LocalConnection(database, null);
    }

    /** Closes the database at the end. */
    public static Connection owning(Database database) {
        return new LocalConnection(database, database);
    }

    @Override
    public Script script(Reader text) {
        return session.script(text);
    }

    @Override
    public Reply execute(String sql) {
        return new LocalReply(session.execute(sql));
    }

    @Override
    public List<List<String>> lookUp(String query) {
        try (Connection other = to(database);
                Reply reply = other.execute(query)) {
            return reply.rows();
        }
    }

    @Override
    public Imported importFile(Path file, ImportJob job) {
        return Imported.of(session.importFile(file, job.options().withProgress(job.progress())));
    }

    @Override
    public Imported importFile(InputStream stream, String name, ImportJob job) {
        return Imported.of(session.importFile(stream, name, job.options().withProgress(job.progress())));
    }

    @Override
    public void export(ExportJob job, OutputStream out) throws IOException {
        try (Result rows = job.isTable() ? session.readTable(job.source()) : session.execute(job.source())) {
            if (!rows.hasRows()) {
                throw ExportJob.noRows();
            }
            rows.notices().forEach(job.notices());
            switch (job.format()) {
                case PARQUET -> rows.writeParquet(out, job.times());
                case CSV -> rows.writeCsv(out);
            }
        }
    }

    @Override
    public boolean inTransaction() {
        return session.inTransaction();
    }

    @Override
    public void cancel() {
        session.cancel();
    }

    @Override
    public void close() {
        try (owned) {
            session.close();
        }
    }

    private record LocalReply(Result result) implements Reply {
        @Override
        public boolean hasRows() {
            return result.hasRows();
        }

        @Override
        public List<Column> columns() {
            return result.columns();
        }

        @Override
        public String message() {
            return result.message();
        }

        @Override
        public List<String> notices() {
            return result.notices();
        }

        @Override
        public boolean next() {
            return result.next();
        }

        @Override
        public @Nullable String getString(int column) {
            return result.getString(column);
        }

        @Override
        public void writeJson(OutputStream out) throws IOException {
            result.writeJson(out);
        }

        @Override
        public void writeCsv(OutputStream out) throws IOException {
            result.writeCsv(out);
        }

        @Override
        public void close() {
            result.close();
        }
    }
}
