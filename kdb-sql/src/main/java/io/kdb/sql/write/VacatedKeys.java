package io.kdb.sql.write;

import io.kdb.sql.constraint.Reference;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import java.util.List;
import java.util.stream.Stream;

/** The keys that one statement takes from a table. They are kept only if a foreign key refers to the table. */
final class VacatedKeys {
    private final Destination table;
    private final boolean referenced;
    private final BatchBuilder deleted;
    private final BatchBuilder changed;

    VacatedKeys(Destination table) {
        this.table = table;
        referenced = !Reference.to(table.id(), table.transaction().snapshot()).isEmpty();
        deleted = new BatchBuilder(table.typesOf(table.constraints().key()));
        changed = new BatchBuilder(table.typesOf(table.constraints().key()));
        if (!referenced) {
            table.transaction().require(new CommitCheck.StillChildless(table.id()));
        }
    }

    void addDeleted(Batch keys) {
        if (referenced) {
            deleted.append(keys);
        }
    }

    void addChanged(Batch keys) {
        if (referenced) {
            changed.append(keys);
        }
    }

    List<Cascade.Vacated> all() {
        return Stream.of(
                        new Cascade.Vacated(table, deleted.build(), true),
                        new Cascade.Vacated(table, changed.build(), false))
                .filter(each -> each.keys().size() > 0)
                .toList();
    }
}
