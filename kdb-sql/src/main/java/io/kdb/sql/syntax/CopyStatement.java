package io.kdb.sql.syntax;

import java.util.List;

/** COPY, whose rows travel over the client's connection. With no columns named, it takes all that are not generated. */
public sealed interface CopyStatement extends Statement {
    CopyFormat format();

    record In(Name table, List<Name> columns, CopyFormat format) implements CopyStatement {}

    record TableOut(Name table, List<Name> columns, CopyFormat format) implements CopyStatement {}

    record QueryOut(Query query, CopyFormat format) implements CopyStatement {}
}
