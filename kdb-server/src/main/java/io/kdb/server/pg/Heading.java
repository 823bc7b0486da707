package io.kdb.server.pg;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.catalog.PgType;
import io.kdb.store.column.DataType;
import java.util.List;

/**
 * The columns of a result.
 *
 * @param hasFixedScales false where a decimal's scale may follow a parameter's, and so differ from run to run
 */
record Heading(List<String> names, List<DataType> types, boolean hasFixedScales) {
    /** Sends a RowDescription. No column is traced to a table. */
    void send(List<Format> askedFormats, Outbox out) {
        List<Format> formats = Format.spread(askedFormats, types.size());
        Bytes body = out.begin('T').int16(types.size());
        for (int i = 0; i < types.size(); i++) {
            DataType type = types.get(i);
            body.string(names.get(i)).int32(0).int16(0);
            body.int32(PgType.oidOf(type)).int16(PgType.of(type).length());
            body.int32(hasFixedScales ? PgType.modifierOf(type) : PgType.NO_MODIFIER);
            body.int16(formats.get(i).code());
        }
        out.end();
    }
}
