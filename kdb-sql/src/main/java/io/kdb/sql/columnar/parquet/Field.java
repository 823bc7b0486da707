package io.kdb.sql.columnar.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;

import io.kdb.sql.columnar.Times;
import io.kdb.store.column.DataType;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** One column in Parquet's terms. An array is a LIST, and a type that Spark could not read is text. */
record Field(String name, DataType type, Times times) {
    private static final String LIST = "list";
    private static final String ELEMENT = "element";

    /** The type of the stored values: for an array, that of its elements. */
    DataType leaf() {
        return type.isArray() ? type.element() : type;
    }

    List<String> path() {
        return type.isArray() ? List.of(name, LIST, ELEMENT) : List.of(name);
    }

    Type physicalType() {
        return switch (leaf().kind()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT, DATE -> Type.INT32;
            case LONG, TIMESTAMP -> Type.INT64;
            case DOUBLE -> Type.DOUBLE;
            case DECIMAL -> Type.FIXED_LEN_BYTE_ARRAY;
            case STRING, SYMBOL, INTERVAL, ARRAY, RECORD, OBJECT_ID, NULL -> Type.BYTE_ARRAY;
        };
    }

    /** The bytes of a DECIMAL, with its sign. */
    int decimalBytes() {
        return BigInteger.TEN.pow(leaf().precision()).bitLength() / Byte.SIZE + 1;
    }

    /** The column's part of the schema, from its root down. */
    List<SchemaElement> schema() {
        if (!type.isArray()) {
            return List.of(leafNamed(name));
        }
        return List.of(
                new SchemaElement(name)
                        .setRepetition_type(OPTIONAL)
                        .setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType())),
                new SchemaElement(LIST).setRepetition_type(REPEATED).setNum_children(1),
                leafNamed(ELEMENT));
    }

    /** Older readers know only the converted type, so both kinds are given. */
    private SchemaElement leafNamed(String leafName) {
        DataType leaf = leaf();
        SchemaElement element =
                new SchemaElement(leafName).setRepetition_type(OPTIONAL).setType(physicalType());
        return switch (leaf.kind()) {
            case BOOLEAN, INT, LONG, DOUBLE -> element;
            case DATE -> element.setConverted_type(ConvertedType.DATE).setLogicalType(LogicalType.DATE(new DateType()));
            case TIMESTAMP ->
                times == Times.NANOS
                        ? element.setLogicalType(utc(TimeUnit.NANOS(new NanoSeconds())))
                        : element.setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                                .setLogicalType(utc(TimeUnit.MICROS(new MicroSeconds())));
            case DECIMAL ->
                element.setType_length(decimalBytes())
                        .setPrecision(leaf.precision())
                        .setScale(leaf.scale())
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(leaf.scale(), leaf.precision())));
            case STRING, SYMBOL, INTERVAL, ARRAY, RECORD, OBJECT_ID, NULL ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
        };
    }

    private static LogicalType utc(TimeUnit unit) {
        return LogicalType.TIMESTAMP(new TimestampType(true, unit));
    }
}
