package io.kdb.sql.file;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.Contents.Parsed;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Parses chunks on several threads, and delivers their rows in the file's order. The calling thread reads and
 * delivers. A fixed number of parsers go round, which bounds the memory:
 *
 * <pre>
 * read a chunk --> parse, on any thread --> deliver the oldest --+
 *      ^---------------------------------------------------------+
 * </pre>
 */
final class Pipeline {
    private static final int CHUNKS_PER_THREAD = 3;

    /** A parser whose buffers have grown for a very long row does not go round. */
    private static final int LONG_CHUNK_BYTES = 4 * Chunker.CHUNK_BYTES;

    private record Job(ChunkParser parser, Future<Parsed> parsed) {}

    private Pipeline() {}

    /** Returns the number of rows. */
    static long run(Chunks chunks, Supplier<ChunkParser> parsers, int threads, Consumer<Parsed> sink)
            throws IOException {
        ThreadFactory factory =
                Thread.ofPlatform().daemon().name("kdb-import-", 1).factory();
        try (ExecutorService workers = Executors.newFixedThreadPool(threads, factory)) {
            Queue<Job> jobs = new ArrayDeque<>();
            Allowance allowance = Allowance.current();
            long rows = 0;
            ChunkParser parser = parsers.get();
            while (chunks.next(parser.chunk())) {
                boolean isLong = parser.chunk().length > LONG_CHUNK_BYTES;
                Supplier<Parsed> parsing = parser::parse;
                jobs.add(new Job(parser, workers.submit(() -> allowance.during(parsing))));
                if (isLong) {
                    rows += deliverAll(jobs, sink);
                }
                if (jobs.size() < threads * CHUNKS_PER_THREAD) {
                    parser = parsers.get();
                } else {
                    parser = jobs.element().parser();
                    rows += deliver(jobs.remove(), sink);
                }
            }
            return rows + deliverAll(jobs, sink);
        }
    }

    private static long deliverAll(Queue<Job> jobs, Consumer<Parsed> sink) {
        long rows = 0;
        while (!jobs.isEmpty()) {
            rows += deliver(jobs.remove(), sink);
        }
        return rows;
    }

    private static int deliver(Job job, Consumer<Parsed> sink) {
        try {
            Parsed parsed = job.parsed().get();
            sink.accept(parsed);
            return parsed.rows().size();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "the import was interrupted").causedBy(e);
        }
    }
}
