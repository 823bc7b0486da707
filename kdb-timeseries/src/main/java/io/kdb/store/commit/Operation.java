package io.kdb.store.commit;

import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.TableDefinition;
import java.util.List;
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

    record AlterTable(TableDefinition table, TableSchema schema) implements Reshape {}

    /** Empties a table and those derived from it. */
    record Truncate(TableDefinition table) implements Reshape {}

    /** Removes the partitions that start in {@code [firstStart, lastStart]}. Derived tables are not told. */
    record DropPartitions(TableDefinition table, long firstStart, long lastStart) implements Reshape {}

    /** A null value removes the property. */
    record SetProperty(String key, @Nullable String value) implements Operation {}

    /** The texts with the next codes of a dictionary. */
    record AddSymbols(TableDefinition table, int column, List<String> texts) implements Operation {}

    /** Deletes the rows with some identities, then appends rows. */
    record Write(TableDefinition table, RowSet deleted, RowSet appended) implements Operation {
        public Stream<SegmentPart> staged() {
            return Stream.concat(deleted.staged().stream(), appended.staged().stream());
        }
    }

    /** A derived table has taken in the changes up to a commit. */
    record CatchUp(TableDefinition table, long commit) implements Operation {}

    /** The contents of a derived table stay out of the log: after a crash they come again from its sources. */
    default boolean isLogged() {
        return switch (this) {
            case CreateTable _, DropTable _, Reshape _, SetProperty _ -> true;
            case AddSymbols symbols -> !symbols.table().isDerived();
            case Write write -> !write.table().isDerived();
            case CatchUp _ -> false;
        };
    }
}
