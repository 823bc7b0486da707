package io.kdb.server.pg;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.catalog.PgType;
import io.kdb.store.column.DataType;
import java.util.List;

/** The columns of a result. */
record Heading(List<String> names, List<DataType> types) {
    List<Integer> oids() {
        return types.stream().map(type -> PgType.of(type).oid()).toList();
    }

    /** Sends a RowDescription. No column is traced to a table. */
    void send(List<Format> askedFormats, Outbox out) {
        List<Format> formats = Format.spread(askedFormats, types.size());
        Bytes body = out.begin('T').int16(types.size());
        for (int i = 0; i < types.size(); i++) {
            PgType type = PgType.of(types.get(i));
            body.string(names.get(i)).int32(0).int16(0);
            body.int32(type.oid()).int16(type.length()).int32(PgType.modifierOf(types.get(i)));
            body.int16(formats.get(i).code());
        }
        out.end();
    }
}
