package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Message;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Reads the values that a client binds to a statement's parameters. */
public final class Parameters {
    private Parameters() {}

    /** Reads the formats and then the values of a Bind message. */
    public static List<Literal> read(Message in, List<Integer> oids, ZoneId zone) {
        List<Format> given = Format.readAll(in);
        int count = in.count();
        if (count != oids.size()) {
            throw new SqlException(
                    SqlState.PROTOCOL_VIOLATION,
                    "the statement takes " + oids.size() + " parameter(s) and was given " + count);
        }
        List<Format> formats = Format.spread(given, count);
        List<Literal> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Message field = in.field();
            try {
                values.add(field == null ? Literal.NULL : ValueReader.read(oids.get(i), field, formats.get(i), zone));
            } catch (SqlException e) {
                throw e.within("parameter $" + (i + 1));
            }
        }
        return values;
    }
}
