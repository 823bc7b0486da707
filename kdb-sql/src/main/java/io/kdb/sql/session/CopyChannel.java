package io.kdb.sql.session;

import io.kdb.sql.syntax.CopyFormat;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.List;

/** The connection over which a client sends and takes the rows of COPY. */
public interface CopyChannel {
    /** Asks the client for rows, which are read as the cursor is. */
    BatchCursor receive(List<String> names, List<DataType> types, CopyFormat format);

    /** Sends all the rows, and returns how many there were. */
    long send(Reply.Rows rows, CopyFormat format);
}
