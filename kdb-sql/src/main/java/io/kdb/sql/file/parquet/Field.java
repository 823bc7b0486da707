package io.kdb.sql.file.parquet;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column at the top of a file's schema.
 *
 * @param chunk its position among the chunks of a row group, where a nested column has several
 */
@SuppressWarnings("NullAway") // See the package.
record Field(SchemaElement element, int chunk) {
    private static final long LOW_32_BITS = 0xFFFF_FFFFL;
    private static final int UUID_BYTES = 16;

    /** The schema is a tree, listed depth first from its root. */
    static List<Field> listOf(List<SchemaElement> schema) {
        Iterator<SchemaElement> elements = schema.iterator();
        List<Field> fields = new ArrayList<>();
        int chunks = 0;
        for (int left = elements.next().getNum_children(); left > 0; left--) {
            SchemaElement top = elements.next();
            fields.add(new Field(top, chunks));
            chunks += isLeaf(top) ? 1 : 0;
            for (long below = top.getNum_children(); below > 0; below--) {
                SchemaElement inner = elements.next();
                below += inner.getNum_children();
                chunks += isLeaf(inner) ? 1 : 0;
            }
        }
        if (elements.hasNext()) {
            throw Damage.of("its schema has elements outside its tree");
        }
        return fields;
    }

    String name() {
        return element.getName();
    }

    boolean isOptional() {
        return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    }

    /** Null if no column of a table can hold it. */
    @Nullable
    Meaning meaning() {
        if (isNested()) {
            return null;
        }
        Meaning meaning = element.isSetLogicalType()
                ? ofLogical(element.getLogicalType())
                : element.isSetConverted_type() ? ofConverted(element.getConverted_type()) : ofPhysical();
        return meaning != null && isStoredAs(meaning) ? meaning : null;
    }

    /** Why it has no {@link #meaning}. */
    SqlException refusal() {
        Object kind = element.isSetLogicalType() ? element.getLogicalType().getSetField() : element.getConverted_type();
        String what = isNested()
                ? "is nested (a list, a map or a struct)"
                : "has a kind of " + (kind == null ? element.getType() : kind) + " for its type";
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "column '" + name() + "' " + what + ", which no table can hold; to leave it out, create the table"
                        + " without it first");
    }

    private static boolean isLeaf(SchemaElement element) {
        return element.getNum_children() == 0 && element.isSetType();
    }

    private boolean isNested() {
        return !isLeaf(element) || element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    private Meaning ofPhysical() {
        return switch (element.getType()) {
            case BOOLEAN -> new Meaning.Plain(DataType.BOOLEAN);
            case INT32 -> new Meaning.Plain(DataType.INT);
            case INT64 -> Meaning.Plain.LONG;
            case INT96 -> new Meaning.JulianTime();
            case FLOAT, DOUBLE -> new Meaning.Plain(DataType.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Meaning.Text.USUAL;
        };
    }

    private @Nullable Meaning ofLogical(LogicalType type) {
        return switch (type.getSetField()) {
            case STRING, JSON -> Meaning.Text.USUAL;
            case ENUM -> new Meaning.Text(DataType.SYMBOL);
            case UUID -> new Meaning.Uuid();
            case FLOAT16 -> new Meaning.Half();
            case UNKNOWN -> Meaning.Plain.NOTHING;
            case DATE -> new Meaning.Time(Nanos.DAY, false);
            case TIME -> new Meaning.Clock(nanosOf(type.getTIME().getUnit()));
            case TIMESTAMP ->
                new Meaning.Time(
                        nanosOf(type.getTIMESTAMP().getUnit()),
                        type.getTIMESTAMP().isIsAdjustedToUTC());
            case DECIMAL ->
                decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
            case INTEGER ->
                type.getINTEGER().isIsSigned()
                        ? ofPhysical()
                        : unsigned(type.getINTEGER().getBitWidth());
            case null, default -> null;
        };
    }

    /** The annotations of the format's first version, which some writers still use alone. */
    private @Nullable Meaning ofConverted(ConvertedType type) {
        return switch (type) {
            case UTF8, JSON -> Meaning.Text.USUAL;
            case ENUM -> new Meaning.Text(DataType.SYMBOL);
            case DATE -> new Meaning.Time(Nanos.DAY, false);
            case TIME_MILLIS -> new Meaning.Clock(Nanos.MILLISECOND);
            case TIME_MICROS -> new Meaning.Clock(Nanos.MICROSECOND);
            case TIMESTAMP_MILLIS -> new Meaning.Time(Nanos.MILLISECOND, true);
            case TIMESTAMP_MICROS -> new Meaning.Time(Nanos.MICROSECOND, true);
            case DECIMAL -> decimal(element.getPrecision(), element.getScale());
            case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16 -> ofPhysical();
            case UINT_32 -> unsigned(Integer.SIZE);
            case UINT_64 -> unsigned(Long.SIZE);
            default -> null;
        };
    }

    private Meaning unsigned(int bits) {
        return bits < Integer.SIZE ? ofPhysical() : new Meaning.Unsigned(bits == Integer.SIZE ? LOW_32_BITS : -1);
    }

    /** A wider decimal than a table's is taken for as long as its values fit. */
    private static @Nullable Meaning decimal(int precision, int scale) {
        int kept = Math.min(precision, DataType.MAX_DECIMAL_PRECISION);
        return kept > 0 && scale >= 0 && scale <= kept ? new Meaning.Decimal(DataType.decimal(kept, scale)) : null;
    }

    private static long nanosOf(TimeUnit unit) {
        return switch (unit.getSetField()) {
            case MILLIS -> Nanos.MILLISECOND;
            case MICROS -> Nanos.MICROSECOND;
            case NANOS -> 1;
        };
    }

    /** Whether the annotation goes with the physical type. */
    private boolean isStoredAs(Meaning meaning) {
        Type type = element.getType();
        boolean integer = type == Type.INT32 || type == Type.INT64;
        boolean bytes = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
        int length = type == Type.FIXED_LEN_BYTE_ARRAY ? element.getType_length() : 0;
        return switch (meaning) {
            case Meaning.Plain _, Meaning.JulianTime _ -> true;
            case Meaning.Unsigned _, Meaning.Clock _ -> integer;
            case Meaning.Time time -> type == (time.isDate() ? Type.INT32 : Type.INT64);
            case Meaning.Decimal _ -> integer || bytes;
            case Meaning.Text _ -> bytes;
            case Meaning.Half _ -> length == Short.BYTES;
            case Meaning.Uuid _ -> length == UUID_BYTES;
        };
    }
}
