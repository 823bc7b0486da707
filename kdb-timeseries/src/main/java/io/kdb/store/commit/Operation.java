package io.kdb.store.commit;

import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Marks;
import io.kdb.store.table.Position;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a commit. */
public sealed interface Operation {
    record CreateTable(TableDefinition table) implements Operation {}

    record DropTable(TableDefinition table) implements Operation {}

    /** A step that takes parts out of partitions or lays them out anew, so that no rewrite may be under way. */
    sealed interface Reshape extends Operation {
        TableDefinition table();
    }

    /** Later steps of the commit write to {@code altered}, in the codes of its dictionaries. */
    record AlterTable(TableDefinition table, TableDefinition altered) implements Reshape {
        public AlterTable(TableDefinition table, TableSchema schema) {
            this(table, table.altered(schema));
        }
    }

    /** Empties a table and, if it is an ordinary one, those derived from it directly. */
    record Truncate(TableDefinition table) implements Reshape {}

    /** Removes the partitions that start in {@code [firstStart, lastStart]}. Derived tables are told only if the table is derived too. */
    record DropPartitions(TableDefinition table, long firstStart, long lastStart) implements Reshape {}

    /** Makes the times in {@code [from, to]} pending for the tables that are derived from one. */
    record Invalidate(TableDefinition table, long from, long to) implements Operation {}

    /** A null value removes the property. */
    record SetProperty(String key, @Nullable String value) implements Operation {}

    /** Puts a mark in place of {@code previous}, which is null if its key had none. */
    record SetMark(Mark mark, @Nullable Mark previous) implements Operation {
        /** Takes in the marks of a commit that stands. */
        public static void putAll(List<Operation> operations, Marks marks) {
            for (Operation operation : operations) {
                if (operation instanceof SetMark set) {
                    marks.put(set.mark());
                }
            }
        }

        /** Undoes {@link #putAll}. */
        public static void withdrawAll(List<Operation> operations, Marks marks) {
            for (Operation operation : operations.reversed()) {
                if (operation instanceof SetMark set) {
                    marks.withdraw(set.mark(), set.previous());
                }
            }
        }
    }

    /** The texts with the next codes of a dictionary. */
    record AddSymbols(TableDefinition table, int column, List<String> texts) implements Operation {}

    /** Deletes the rows with some identities, then appends rows. */
    record Write(TableDefinition table, RowSet deleted, RowSet appended) implements Operation {
        /** Goes through the segments that the writes among some operations name. */
        public static void forEachStaged(List<Operation> operations, Consumer<SegmentPart> action) {
            for (Operation operation : operations) {
                if (operation instanceof Write write) {
                    write.staged().forEach(action);
                }
            }
        }

        public Stream<SegmentPart> staged() {
            return Stream.concat(deleted.staged().stream(), appended.staged().stream());
        }

        /** The rows that are in memory, and a span for each staged segment. */
        public List<Change> changes(long commit, long nowNanos) {
            List<Change> changes = new ArrayList<>();
            if (!appended.batches().isEmpty() || !deleted.batches().isEmpty()) {
                RowLayout layout = table.layout();
                Batch removed = layout.identities().concat(deleted.batches());
                changes.add(new Change.Rows(commit, table.id(), nowNanos, layout.concat(appended.batches()), removed));
            }
            staged().forEach(segment -> changes.add(
                    new Change.Span(commit, table.id(), nowNanos, segment.minTime(), segment.maxTime(), commit)));
            return changes;
        }

        /** The same write with its staged rows read into memory, unless those would take more than so many bytes. */
        public Write unstaged(long maxBytes) {
            RowSet gone = deleted.unstaged(table.layout().identities(), maxBytes);
            RowSet added = appended.unstaged(table.layout(), maxBytes);
            return gone.staged().isEmpty() && added.staged().isEmpty() ? new Write(table, gone, added) : this;
        }
    }

    /** A derived table has taken in the changes up to a position. */
    record CatchUp(TableDefinition table, Position position) implements Operation {}

    /** Whether it may leave files unused. A commit with such a step is let through on a full disk. */
    default boolean makesRoom() {
        return this instanceof DropTable || this instanceof Truncate || this instanceof DropPartitions;
    }

    /** The contents of a derived table stay out of the log: after a crash they come again from its sources. */
    default boolean isLogged() {
        return switch (this) {
            case CreateTable _, DropTable _, Reshape _, Invalidate _, SetProperty _, SetMark _ -> true;
            case AddSymbols symbols -> !symbols.table().isDerived();
            case Write write -> !write.table().isDerived();
            case CatchUp _ -> false;
        };
    }
}
