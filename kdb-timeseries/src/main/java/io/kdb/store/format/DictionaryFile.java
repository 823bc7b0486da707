package io.kdb.store.format;

import io.kdb.store.column.DataType;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A manifest's reference to {@code symbols/TABLE-COLUMN-LAST.sym}, which lists the texts with the codes in {@code (after, last]}.
 *
 * @param later the texts with the next codes. There are any only if the log had added to a dictionary that cannot be read.
 */
public record DictionaryFile(int tableId, int columnId, int after, int last, int checksum, List<String> later) {
    static final Pattern NAME = Pattern.compile("[0-9]+-[0-9]+-[0-9]+\\.sym");

    static final CheckedFile FORMAT = new CheckedFile("dictionary", "KDBD");

    public static Path directoryIn(Path database) {
        return database.resolve("symbols");
    }

    /** Checks the content of a file that no manifest vouches for. */
    public static void verifyAlone(Path file, byte[] content) {
        FORMAT.body(file, content);
    }

    static Path path(Path database, int tableId, int columnId, int last) {
        return directoryIn(database).resolve(tableId + "-" + columnId + "-" + last + ".sym");
    }

    public Path pathIn(Path database) {
        return path(database, tableId, columnId, last);
    }

    /** The texts in a file's content, which must be that of this dictionary. */
    public List<String> texts(Path file, byte[] content) {
        List<String> texts = FORMAT.decode(file, content, in -> in.getList(in::getText));
        if (CheckedFile.checksumIn(content) != checksum || texts.size() != last - after) {
            throw FORMAT.damaged(file, "it does not hold the symbols that the manifest lists");
        }
        return texts;
    }

    /** Whether the catalog has its SYMBOL column, and one file could hold its codes. */
    boolean fitsInto(Catalog catalog) {
        return catalog.table(tableId) instanceof Table table
                && table.schema().columns().stream()
                        .anyMatch(column ->
                                column.id() == columnId && column.type().equals(DataType.SYMBOL))
                && after >= 0
                && last >= after
                && last - after <= Dictionaries.TEXTS_PER_FILE;
    }

    DictionaryFile followedBy(List<String> texts) {
        return new DictionaryFile(tableId, columnId, after, last, checksum, texts);
    }

    void write(Encoder out) {
        out.putInt(tableId)
                .putInt(columnId)
                .putInt(after)
                .putInt(last)
                .putInt(checksum)
                .putList(later, out::putText);
    }

    static DictionaryFile read(Decoder in) {
        return new DictionaryFile(
                in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getList(in::getText));
    }
}
