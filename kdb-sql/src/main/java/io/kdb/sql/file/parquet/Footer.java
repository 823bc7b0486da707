package io.kdb.sql.file.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.source.Part;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * What a file says of itself at its end.
 *
 * <pre>
 * PAR1 | row group | row group | ... | footer | length of the footer | PAR1
 * </pre>
 *
 * @param groups those that have rows
 */
@SuppressWarnings("NullAway") // See the package.
record Footer(List<Field> fields, List<RowGroup> groups, long rows, Annotations annotations) {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

    /** About how much larger a footer is as objects. */
    private static final int EXPANSION = 10;

    static Footer of(Part.Bytes file) throws IOException {
        return Damage.guard("its footer", () -> {
            FileMetaData footer = read(file);
            if (footer.isSetEncryption_algorithm()) {
                throw encrypted();
            }
            List<RowGroup> groups = footer.getRow_groups().stream()
                    .filter(group -> group.getNum_rows() > 0)
                    .toList();
            if (groups.stream().mapToLong(RowGroup::getNum_rows).reduce(0, Math::addExact) != footer.getNum_rows()) {
                throw Damage.of("its row groups do not add up to its count of rows");
            }
            List<Field> fields = Field.listOf(footer.getSchema());
            check(fields, groups);
            return new Footer(fields, groups, footer.getNum_rows(), Annotations.of(footer));
        });
    }

    static ColumnMetaData chunkOf(RowGroup group, Field field) {
        return group.getColumns().get(field.chunk()).getMeta_data();
    }

    /** Whether the statistics, which a writer may leave out, show a NULL in a column that has a meaning. */
    boolean showsNulls(Field field) {
        return groups.stream()
                .map(group -> chunkOf(group, field))
                .anyMatch(chunk ->
                        chunk.isSetStatistics() && chunk.getStatistics().getNull_count() > 0);
    }

    private static FileMetaData read(Part.Bytes file) throws IOException {
        String start = new String(bytes(file, 0, MAGIC.length()), ISO_8859_1);
        if (start.equals(ENCRYPTED_MAGIC)) {
            throw encrypted();
        }
        if (!start.equals(MAGIC)) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT, "the file is not Parquet, as all data files of a folder must be");
        }
        long end = file.size() - TAIL_BYTES;
        byte[] tail = bytes(file, Math.max(MAGIC.length(), end), TAIL_BYTES);
        if (tail.length < TAIL_BYTES || !new String(tail, ISO_8859_1).endsWith(MAGIC)) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "the file is Parquet without its end: it was cut short, or is still being written");
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length <= 0 || length > end - MAGIC.length()) {
            throw Damage.of("its footer would be longer than the file");
        }
        Allowance.current().requireRoom((long) EXPANSION * length);
        try (InputStream footer = new BufferedInputStream(file.range(end - length, end))) {
            return Util.readFileMetaData(footer, length);
        }
    }

    private static byte[] bytes(Part.Bytes file, long start, int length) throws IOException {
        try (InputStream bytes = file.range(start, Math.min(file.size(), start + length))) {
            return bytes.readNBytes(length);
        }
    }

    private static void check(List<Field> fields, List<RowGroup> groups) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name())) {
                throw new SqlException(SqlState.DUPLICATE_COLUMN, "the file has two columns '" + field.name() + "'");
            }
            if (field.meaning() != null && !groups.stream().allMatch(group -> holds(group, field))) {
                throw Damage.of("its row groups and its schema differ on column '" + field.name() + "'");
            }
        }
    }

    private static boolean holds(RowGroup group, Field field) {
        ColumnChunk chunk = group.getColumns().get(field.chunk());
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "the file only describes other files; import their folder");
        }
        ColumnMetaData column = chunk.getMeta_data();
        return column.getType() == field.element().getType()
                && column.getNum_values() == group.getNum_rows()
                && column.getPath_in_schema().equals(List.of(field.name()));
    }

    private static SqlException encrypted() {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "the file is encrypted Parquet; write a copy without encryption");
    }
}
