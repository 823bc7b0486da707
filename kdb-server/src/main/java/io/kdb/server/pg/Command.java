package io.kdb.server.pg;

import io.kdb.server.pg.value.ValueReader;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.catalog.PgType;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.session.Description;
import io.kdb.sql.session.PreparedStatement;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's statement, parsed, and what the client has been told about it. */
final class Command {
    /** Drivers know this error by its words, and prepare the statement again. */
    private static final String CHANGED_RESULT = "cached plan must not change result type";

    private static final int UNDECLARED = 0;

    private static final int OWN_BYTES = 512;

    private final long bytes;
    private final Excerpt excerpt;
    private final PreparedStatement prepared;
    private final List<Integer> declaredOids;
    private @Nullable List<Integer> parameterOids;
    private @Nullable List<Integer> resultOids;

    /** The oids are the types that the client gave the first parameters. */
    Command(Excerpt excerpt, String sql, List<Integer> oids, SqlSession session, Allowance memory) {
        this.excerpt = excerpt;
        declaredOids = new ArrayList<>(oids.size());
        List<@Nullable DataType> types = new ArrayList<>(oids.size());
        for (int oid : oids) {
            boolean isDeclared = oid != UNDECLARED && oid != PgType.UNKNOWN.oid();
            declaredOids.add(isDeclared ? oid : UNDECLARED);
            types.add(isDeclared ? ValueReader.typeOf(oid) : null);
        }
        long before = memory.spent();
        memory.spend(OWN_BYTES + 2L * sql.length());
        prepared = session.prepare(sql, types, memory);
        bytes = memory.spent() - before;
    }

    static boolean isChangedResult(SqlException error) {
        return error.reason().startsWith(CHANGED_RESULT);
    }

    /** About how much memory it holds. */
    long bytes() {
        return bytes;
    }

    Excerpt excerpt() {
        return excerpt;
    }

    boolean returnsRows() {
        return prepared.returnsRows();
    }

    /** The declared types, and inferred ones for the rest. */
    List<Integer> parameterOids() {
        if (parameterOids == null) {
            List<Integer> oids = new ArrayList<>();
            for (int i = 0; i < prepared.parameterCount(); i++) {
                int declared = i < declaredOids.size() ? declaredOids.get(i) : UNDECLARED;
                oids.add(
                        declared != UNDECLARED
                                ? declared
                                : PgType.oidOf(prepared.describe().parameters().get(i)));
            }
            parameterOids = oids;
        }
        return parameterOids;
    }

    /** The columns of the rows that a run would give. */
    Heading describe() {
        Description description = prepared.describe();
        return heading(description.names(), description.types());
    }

    Reply run(List<Literal> values) {
        return prepared.execute(values);
    }

    /** A client decodes every run by the first heading that it saw, so a later one must have the same types. */
    Heading heading(List<String> names, List<DataType> types) {
        List<Integer> oids = new ArrayList<>(types.size());
        for (DataType type : types) {
            oids.add(PgType.oidOf(type));
        }
        if (resultOids != null && !resultOids.equals(oids)) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, CHANGED_RESULT + "; prepare the statement again");
        }
        resultOids = oids;
        return new Heading(names, types, prepared.parameterCount() == 0);
    }
}
