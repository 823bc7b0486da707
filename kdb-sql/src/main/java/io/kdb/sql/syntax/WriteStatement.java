package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the rows of one table. */
public sealed interface WriteStatement extends Statement {
    Name table();

    /** With no columns named, the values go to the table's columns in order. VALUES is a body of the source. */
    record Insert(
            Name table,
            List<Name> columns,
            Query source,
            @Nullable OnConflict onConflict) implements WriteStatement {}

    record Update(
            Name table,
            @Nullable Name alias,
            List<Assignment> assignments,
            @Nullable Expression where) implements WriteStatement {}

    record Delete(
            Name table, @Nullable Name alias, @Nullable Expression where) implements WriteStatement {}

    record Assignment(Name column, Expression value) {}

    /** DO NOTHING has no assignments. In DO UPDATE the new row is called {@code excluded}. */
    record OnConflict(
            Position at,
            List<Name> key,
            List<Assignment> assignments,
            @Nullable Expression where) {}
}
