package io.kdb.sql.stream;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.line.KnownTags;
import io.kdb.sql.line.LineParser;
import io.kdb.sql.line.LineTarget;
import io.kdb.sql.line.LineWriter;
import io.kdb.sql.line.TableLines;
import io.kdb.store.Transaction;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/** Records that each hold any number of lines of line protocol. */
public final class LineFormat implements RecordFormat {
    private final long unitNanos;
    private final int maxLineBytes;
    private final TableLimits limits;
    private final long maxRowBytes;
    private final KnownTags tags = new KnownTags(Runtime.getRuntime().maxMemory() / 32);

    public LineFormat(long unitNanos, int maxLineBytes, TableLimits limits) {
        this(unitNanos, maxLineBytes, limits, Runtime.getRuntime().maxMemory() / 8);
    }

    LineFormat(long unitNanos, int maxLineBytes, TableLimits limits, long maxRowBytes) {
        this.maxRowBytes = maxRowBytes;
        this.unitNanos = unitNanos;
        this.maxLineBytes = maxLineBytes;
        this.limits = limits;
    }

    @Override
    public Parsed parse(List<StreamRecord> records, Snapshot snapshot, FunctionContext functions) {
        AtomicLong rowBytes = new AtomicLong();
        LineParser parser =
                new LineParser(unitNanos, maxLineBytes, limits, tags, more -> requireRoom(rowBytes.addAndGet(more)));
        long[] firstLines = new long[records.size()];
        for (int i = 0; i < firstLines.length; i++) {
            firstLines[i] = parser.nextLine();
            parser.read(records.get(i).value());
        }
        List<LineTarget> targets = parser.finish().stream()
                .map(lines -> LineTarget.of(lines, snapshot, limits))
                .toList();
        LongUnaryOperator nowOfLine = line -> {
            int found = Arrays.binarySearch(firstLines, line);
            return records.get(found >= 0 ? found : -found - 2).timeNanos();
        };
        return new Lines(targets, functions, nowOfLine, tags);
    }

    /** A limit, and no lack of memory: a record that is over it would be so at every retry. */
    private void requireRoom(long rowBytes) {
        if (rowBytes > maxRowBytes) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "the rows of a record need more than " + (maxRowBytes >> 20)
                            + " MiB of memory; split it, or raise -Xmx");
        }
    }

    private record Lines(
            List<LineTarget> targets, FunctionContext functions, LongUnaryOperator nowOfLine, KnownTags tags)
            implements Parsed {
        @Override
        public List<TableSchema> tables() {
            return targets.stream().map(LineTarget::schema).toList();
        }

        @Override
        public boolean reshapes() {
            return targets.stream().anyMatch(LineTarget::reshapes);
        }

        @Override
        public long writeTo(Transaction transaction, Runnable checkCancelled) {
            new LineWriter(targets, functions, nowOfLine, checkCancelled).write(transaction);
            List<TableLines> written = targets.stream().map(LineTarget::lines).toList();
            tags.learnFrom(written);
            return written.stream().mapToLong(TableLines::rowCount).sum();
        }
    }
}
