package io.kdb.sql.columnar.parquet;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.columnar.FileSchema;
import io.kdb.sql.columnar.Times;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;

/**
 * Writes rows as one Parquet file. The calling thread collects them into row groups and writes those in order, while
 * other threads encode them. A few groups go round, which bounds the memory and spares the collector.
 */
public final class ParquetWriter {
    private static final int MOST_GROUP_ROWS = 1 << 17;

    /** For a group's arrays. It ends early if they and its texts together take twice as much. */
    private static final int GROUP_BYTES = 16 << 20;

    /** The rows of a group, the entries made of them, and the pages. */
    private static final int COPIES_WHILE_ENCODED = 2;

    private static final long MOST_WAITING_BYTES = Runtime.getRuntime().maxMemory() / 16;
    private static final ThreadFactory THREADS =
            Thread.ofPlatform().daemon().name("kdb-export-", 1).factory();

    private final FileSchema schema;
    private final List<Field> fields;
    private final int threads;
    private final Allowance memory;
    private final Queue<Job> jobs = new ArrayDeque<>();

    private record Job(BatchBuilder rows, Future<GroupEncoder.Encoded> encoded) {}

    /** @param memory counts the rows that are held */
    public ParquetWriter(FileSchema schema, Times times, int threads, Allowance memory) {
        this.schema = schema;
        this.threads = threads;
        this.memory = memory;
        fields = IntStream.range(0, schema.names().size())
                .mapToObj(i -> new Field(schema.names().get(i), schema.types().get(i), times))
                .toList();
    }

    /** Returns the number of rows. It closes neither argument. After a failure the stream lacks Parquet's footer. */
    public long write(BatchCursor rows, OutputStream out) throws IOException {
        FileLayout file = new FileLayout(schema, fields, out);
        int groupRows = Math.clamp(GROUP_BYTES / Long.BYTES / Math.max(1, fields.size()), 1, MOST_GROUP_ROWS);
        try (ExecutorService workers = Executors.newFixedThreadPool(threads, THREADS)) {
            BatchBuilder group = new BatchBuilder(schema.types());
            while (rows.next() instanceof Batch batch) {
                for (int from = 0; from < batch.size(); ) {
                    int to = Math.min(batch.size(), from + groupRows - group.size());
                    group.append(batch, from, to);
                    from = to;
                    if (group.size() == groupRows || group.bytes() > 2L * GROUP_BYTES) {
                        submit(group, workers);
                        group = nextGroup(group.size(), file);
                    }
                }
                memory.hold(this, COPIES_WHILE_ENCODED * waitingBytes() + group.bytes());
            }
            if (group.size() > 0) {
                submit(group, workers);
            }
            while (!jobs.isEmpty()) {
                file.add(await(jobs.remove()));
            }
            return file.end();
        } finally {
            jobs.clear();
            memory.hold(this, 0);
        }
    }

    private void submit(BatchBuilder group, ExecutorService workers) {
        Batch rows = group.build();
        jobs.add(new Job(group, workers.submit(() -> GroupEncoder.encode(fields, rows))));
    }

    /** An empty group: a new one while there is room for it, else one that has been written. */
    private BatchBuilder nextGroup(int expectedRows, FileLayout file) throws IOException {
        BatchBuilder next = new BatchBuilder(schema.types(), expectedRows);
        while (jobs.size() > threads || waitingBytes() > MOST_WAITING_BYTES) {
            Job oldest = jobs.remove();
            file.add(await(oldest));
            next = oldest.rows();
        }
        next.discardFirst(next.size());
        return next;
    }

    private long waitingBytes() {
        return jobs.stream().mapToLong(job -> job.rows().bytes()).sum();
    }

    private static GroupEncoder.Encoded await(Job job) throws IOException {
        try {
            return job.encoded().get();
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case RuntimeException failure -> throw failure;
                case LinkageError missing ->
                    throw new SqlException(
                                    SqlState.IO_ERROR,
                                    "cannot load zstd's native library (" + missing.getMessage() + "); it is unpacked"
                                            + " into java.io.tmpdir, which must be writable and allow programs to run")
                            .causedBy(missing);
                case Error error -> throw error;
                case null, default -> throw new IOException(e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "the export was interrupted").causedBy(e);
        }
    }
}
