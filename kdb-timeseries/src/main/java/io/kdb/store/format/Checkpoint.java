package io.kdb.store.format;

import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Partition;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.PendingChanges;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The body of a {@link Manifest}.
 *
 * <pre>
 * 2 longs  database id;  long  commit;  int  next table id;  long  next segment id;  map  properties
 * list of tables:
 *     definition;  long  last commit;  long  next arrival
 *     list of pending spans:  long  commit;  int  source;  long  created, from, to, last commit
 *     list of partitions:     long  start;  list of segment references
 * list of dictionary files:   int  table, column, after, last, checksum;  list of later texts
 * list of marks
 * </pre>
 *
 * @param databaseId drawn when the database was created. Its backups have it too.
 * @param catalog one that has just been read has no symbols yet
 */
public record Checkpoint(UUID databaseId, Catalog catalog, List<DictionaryFile> dictionaries, List<Mark> marks) {
    /** Reads no other file. The segments are adopted. */
    static Checkpoint read(Decoder in, SegmentFiles segments) {
        UUID databaseId = new UUID(in.getLong(), in.getLong());
        Catalog catalog = Catalog.EMPTY.at(in.getLong()).withNextTableId(in.getInt());
        segments.skipIdsTo(in.getLong());
        for (Map.Entry<String, String> property : in.getMap().entrySet()) {
            catalog = catalog.withProperty(property.getKey(), property.getValue());
        }
        for (Table table : in.getList(() -> readTable(in, segments))) {
            catalog = catalog.with(table);
        }
        Checkpoint read = new Checkpoint(
                databaseId, catalog, in.getList(() -> DictionaryFile.read(in)), in.getList(() -> MarkCodec.read(in)));
        if (in.hasMore() || !read.dictionariesFit()) {
            throw new IllegalArgumentException("its parts do not fit together");
        }
        return read;
    }

    private boolean dictionariesFit() {
        return dictionaries.stream().allMatch(dictionary -> dictionary.fitsInto(catalog));
    }

    void write(Encoder out, SegmentFiles segments) {
        out.putLong(databaseId.getMostSignificantBits())
                .putLong(databaseId.getLeastSignificantBits())
                .putLong(catalog.commit())
                .putInt(catalog.nextTableId())
                .putLong(segments.nextId())
                .putMap(catalog.properties())
                .putList(catalog.tables(), table -> writeTable(out, table))
                .putList(dictionaries, dictionary -> dictionary.write(out))
                .putList(marks, mark -> MarkCodec.write(out, mark));
    }

    private void writeTable(Encoder out, Table table) {
        DefinitionCodec.write(out, table.definition());
        out.putLong(table.lastCommit()).putLong(table.definition().nextArrival());
        out.putList(
                table.pendingChanges().spans(catalog),
                span -> out.putLong(span.commit())
                        .putInt(span.source())
                        .putLong(span.createdNanos())
                        .putLong(span.from())
                        .putLong(span.to())
                        .putLong(span.lastCommit()));
        out.putList(
                table.contents().all(),
                partition -> out.putLong(partition.start())
                        .putList(partition.segments(), part -> SegmentFiles.writeReference(out, part)));
    }

    private static Table readTable(Decoder in, SegmentFiles segments) {
        Table table = Table.empty(DefinitionCodec.read(in), in.getLong());
        table.definition().skipArrivalsTo(in.getLong());
        List<Change.Span> spans = in.getList(() ->
                new Change.Span(in.getLong(), in.getInt(), in.getLong(), in.getLong(), in.getLong(), in.getLong()));
        List<Partition> partitions =
                in.getList(() -> new Partition(in.getLong(), in.getList(() -> segments.readReference(in)), null));
        return table.withPending(PendingChanges.NONE.plusSpans(spans)).withContents(Partitions.of(partitions));
    }
}
