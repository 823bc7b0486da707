package io.kdb.store.commit;

import io.kdb.store.format.BatchCodec;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.DefinitionCodec;
import io.kdb.store.format.Encoder;
import io.kdb.store.format.MarkCodec;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.TableDefinition;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The payload of a commit in the log: its operations one after another, each with a tag byte.
 *
 * <pre>
 * 1 create table   definition
 * 2 drop table     int table
 * 3 set property   text key, text value or NULL
 * 4 add symbols    int table, int column, list of texts
 * 5 write          int table, long next arrival, deleted identities, appended rows;
 *                  each of the two is a list of batches and a list of segment references
 * 6 alter table    definition with the new schema
 * 7 truncate       int table
 * 8 drop partitions  int table, long first start, long last start
 * 9 set mark       mark
 * 10 invalidate    int table, long from, long to
 * </pre>
 */
public final class CommitRecord {
    private static final int CREATE_TABLE = 1;
    private static final int DROP_TABLE = 2;
    private static final int SET_PROPERTY = 3;
    private static final int ADD_SYMBOLS = 4;
    private static final int WRITE = 5;
    private static final int ALTER_TABLE = 6;
    private static final int TRUNCATE = 7;
    private static final int DROP_PARTITIONS = 8;
    private static final int SET_MARK = 9;
    private static final int INVALIDATE = 10;

    private final Encoder out = new Encoder();

    /** Adds those of the operations that are logged. */
    public void add(List<? extends Operation> operations) {
        for (Operation operation : operations) {
            if (operation.isLogged()) {
                add(operation);
            }
        }
    }

    public ByteBuffer bytes() {
        return out.bytes();
    }

    /** The operations of a record that follows the given catalog. */
    public static List<Operation> read(ByteBuffer payload, Catalog catalog, SegmentFiles segments) {
        return new Reader(new Decoder(payload), catalog, segments).readAll();
    }

    /** Fails if rows that were read have codes that their dictionaries lack. The record's own symbols must be in by now. */
    public static void checkSymbols(List<Operation> operations) {
        for (Operation operation : operations) {
            if (operation instanceof Operation.Write write) {
                write.appended().batches().forEach(BatchCodec::checkSymbols);
            }
        }
    }

    private void add(Operation operation) {
        switch (operation) {
            case Operation.CreateTable create -> DefinitionCodec.write(out.putByte(CREATE_TABLE), create.table());
            case Operation.DropTable drop ->
                out.putByte(DROP_TABLE).putInt(drop.table().id());
            case Operation.SetProperty(String key, String value) ->
                out.putByte(SET_PROPERTY).putText(key).putText(value);
            case Operation.AddSymbols(TableDefinition table, int column, List<String> texts) ->
                out.putByte(ADD_SYMBOLS).putInt(table.id()).putInt(column).putList(texts, out::putText);
            case Operation.Write(TableDefinition table, RowSet deleted, RowSet appended) -> {
                out.putByte(WRITE).putInt(table.id()).putLong(table.nextArrival());
                add(deleted);
                add(appended);
            }
            case Operation.AlterTable(TableDefinition table, TableDefinition altered) ->
                DefinitionCodec.write(
                        out.putByte(ALTER_TABLE), new TableDefinition(table.id(), altered.schema(), altered.sources()));
            case Operation.Truncate(TableDefinition table) ->
                out.putByte(TRUNCATE).putInt(table.id());
            case Operation.DropPartitions(TableDefinition table, long first, long last) ->
                out.putByte(DROP_PARTITIONS).putInt(table.id()).putLong(first).putLong(last);
            case Operation.Invalidate(TableDefinition table, long from, long to) ->
                out.putByte(INVALIDATE).putInt(table.id()).putLong(from).putLong(to);
            case Operation.SetMark set -> MarkCodec.write(out.putByte(SET_MARK), set.mark());
            case Operation.CatchUp _ -> throw new IllegalArgumentException("catching up is not logged");
        }
    }

    private void add(RowSet rows) {
        out.putList(rows.batches(), batch -> BatchCodec.write(out, batch));
        out.putList(rows.staged(), part -> SegmentFiles.writeReference(out, part));
    }

    private static final class Reader {
        private final Decoder in;
        private final Catalog catalog;
        private final SegmentFiles segments;
        private final Map<Integer, TableDefinition> defined = new HashMap<>();

        Reader(Decoder in, Catalog catalog, SegmentFiles segments) {
            this.in = in;
            this.catalog = catalog;
            this.segments = segments;
        }

        List<Operation> readAll() {
            List<Operation> operations = new ArrayList<>();
            while (in.hasMore()) {
                operations.add(readOperation(in.getByte()));
            }
            return operations;
        }

        private Operation readOperation(int tag) {
            return switch (tag) {
                case CREATE_TABLE -> readCreateTable();
                case DROP_TABLE -> new Operation.DropTable(readTable());
                case SET_PROPERTY -> new Operation.SetProperty(in.getText(), in.getTextOrNull());
                case ADD_SYMBOLS -> new Operation.AddSymbols(readTable(), in.getInt(), in.getList(in::getText));
                case WRITE -> readWrite(readTable());
                case ALTER_TABLE -> readAlterTable();
                case TRUNCATE -> new Operation.Truncate(readTable());
                case DROP_PARTITIONS -> new Operation.DropPartitions(readTable(), in.getLong(), in.getLong());
                case INVALIDATE -> new Operation.Invalidate(readTable(), in.getLong(), in.getLong());
                case SET_MARK -> new Operation.SetMark(MarkCodec.read(in), null);
                default -> throw new IllegalArgumentException("unknown operation " + tag);
            };
        }

        private Operation readCreateTable() {
            TableDefinition table = DefinitionCodec.read(in);
            defined.put(table.id(), table);
            return new Operation.CreateTable(table);
        }

        private Operation readAlterTable() {
            TableDefinition altered = DefinitionCodec.read(in);
            TableDefinition table = table(altered.id());
            Operation.AlterTable alter =
                    new Operation.AlterTable(table, table.altered(altered.schema(), altered.sources()));
            defined.put(altered.id(), alter.altered());
            return alter;
        }

        private Operation readWrite(TableDefinition table) {
            table.skipArrivalsTo(in.getLong());
            return new Operation.Write(table, readRows(table.layout().identities()), readRows(table.layout()));
        }

        private TableDefinition readTable() {
            return table(in.getInt());
        }

        private TableDefinition table(int id) {
            TableDefinition table = defined.get(id);
            return table == null ? catalog.require(id).definition() : table;
        }

        private RowSet readRows(RowLayout layout) {
            return new RowSet(
                    in.getList(() -> BatchCodec.read(in, layout)), in.getList(() -> segments.readReference(in)));
        }
    }
}
