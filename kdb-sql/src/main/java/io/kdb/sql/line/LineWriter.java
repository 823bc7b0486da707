package io.kdb.sql.line;

import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts parsed lines into a transaction, through each table's {@link TableWriter}. */
public final class LineWriter {
    private final List<LineTarget> targets;
    private final FunctionContext functions;
    private final @Nullable LongUnaryOperator nowOfLine;
    private final Runnable checkCancelled;

    /** {@code nowOfLine} gives each line a present of its own, for its time and its defaults. */
    public LineWriter(
            List<LineTarget> targets,
            FunctionContext functions,
            @Nullable LongUnaryOperator nowOfLine,
            Runnable checkCancelled) {
        this.nowOfLine = nowOfLine;
        this.targets = targets;
        this.functions = functions;
        this.checkCancelled = checkCancelled;
    }

    /** Defines the tables and adds all rows, and leaves the commit to the caller. */
    public void write(Transaction transaction) {
        write(transaction, Long.MAX_VALUE);
    }

    /**
     * The same, but a refusal names its line.
     *
     * @param spare begins other transactions, in which to look for that line
     */
    public void write(Transaction transaction, Supplier<Transaction> spare) {
        try {
            write(transaction);
        } catch (RuntimeException e) {
            if (!LineErrors.isRefusal(e)) {
                throw e;
            }
            transaction.close();
            throw LineErrors.at(firstLineWith(e, spare), e);
        }
    }

    /** Rows are checked in batches, some only at the end, so the line is found by writing fewer and fewer of them. */
    private long firstLineWith(RuntimeException failure, Supplier<Transaction> spare) {
        long good = 0;
        long bad = 0;
        for (LineTarget target : targets) {
            long[] lastBlock = target.lines().lineNumbers().getLast();
            bad = Math.max(bad, lastBlock[lastBlock.length - 1]);
        }
        while (bad - good > 1) {
            long middle = (good + bad) >>> 1;
            if (recurs(failure, middle, spare)) {
                bad = middle;
            } else {
                good = middle;
            }
        }
        return bad;
    }

    private boolean recurs(RuntimeException failure, long lastLine, Supplier<Transaction> spare) {
        try (Transaction trial = spare.get()) {
            write(trial, lastLine);
            return false;
        } catch (RuntimeException e) {
            if (!LineErrors.isRefusal(e)) {
                throw e;
            }
            return Objects.equals(e.getMessage(), failure.getMessage());
        }
    }

    private void write(Transaction transaction, long lastLine) {
        for (LineTarget target : targets) {
            if (target.lines().firstLine() <= lastLine) {
                write(transaction, target, lastLine);
            }
        }
    }

    private void write(Transaction transaction, LineTarget target, long lastLine) {
        int id = target.define(transaction);
        ColumnFeed[] feeds = feeds(transaction, id, target, lastLine);
        TableWriter writer = new TableWriter(transaction, id, target.schema(), functions, checkCancelled);
        List<long[]> blocks = target.lines().lineNumbers();
        for (int block = 0; block < blocks.size() && blocks.get(block)[0] <= lastLine; block++) {
            int found = Arrays.binarySearch(blocks.get(block), lastLine);
            int size = found >= 0 ? found + 1 : -found - 1;
            IntToLongFunction nowOfRow = nowOfRow(blocks.get(block));
            Vector[] columns = new Vector[feeds.length];
            for (int column = 0; column < columns.length; column++) {
                columns[column] = feeds[column].read(block, size, nowOfRow);
            }
            writer.insert(new Batch(size, columns));
        }
        writer.finish();
    }

    private @Nullable IntToLongFunction nowOfRow(long[] lines) {
        return nowOfLine instanceof LongUnaryOperator now ? row -> now.applyAsLong(lines[row]) : null;
    }

    private ColumnFeed[] feeds(Transaction transaction, int id, LineTarget target, long lastLine) {
        TargetColumns table = new TargetColumns(target.schema(), functions);
        ColumnFeed[] feeds = new ColumnFeed[table.count()];
        for (int column = 0; column < feeds.length; column++) {
            boolean isSymbol = table.get(column).type().equals(DataType.SYMBOL);
            feeds[column] = new ColumnFeed(table, column, isSymbol ? transaction.symbols(id, column) : null);
        }
        for (LineColumn source : target.lines().columns()) {
            if (source.firstLine() <= lastLine) {
                feeds[target.placeOf(source)].add(source);
            }
        }
        return feeds;
    }
}
