package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Message;
import io.kdb.sql.catalog.PgType;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.ArrayValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The binary form of an array, in 32-bit fields: the number of dimensions, whether it holds a NULL, the oid of the
 * elements, and for each dimension its size and first subscript. The elements follow, each behind its length.
 */
final class BinaryArrays {
    private BinaryArrays() {}

    static void writeHeading(ArrayValue array, PgType element, Bytes out) {
        boolean hasNull = array.elements().stream().anyMatch(Objects::isNull);
        out.int32(Math.min(array.size(), 1)).int32(hasNull ? 1 : 0).int32(element.oid());
        if (array.size() > 0) {
            out.int32(array.size()).int32(array.lower());
        }
    }

    /** The elements of the catalog's vectors are narrower than the engine's integers. */
    static void writeVector(ArrayValue vector, PgType type, Bytes out) {
        PgType element = type == PgType.INT2VECTOR ? PgType.INT2 : PgType.OID;
        writeHeading(vector, element, out);
        for (Object value : vector.elements()) {
            int number = ((Long) Objects.requireNonNull(value)).intValue();
            if (element == PgType.INT2) {
                out.int32(Short.BYTES).int16(number);
            } else {
                out.int32(Integer.BYTES).int32(number);
            }
        }
    }

    /** The elements, of which the first gets the subscript 1. */
    static ArrayValue read(Message in, PgType element, Function<Message, Object> reader) {
        int dimensions = in.int32();
        in.int32();
        if (in.int32() != element.oid() || dimensions < 0) {
            throw new SqlException(
                    SqlState.INVALID_BINARY_REPRESENTATION, "the bytes are not an array of " + element.sqlName());
        }
        if (dimensions > 1) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "an array has one dimension, not " + dimensions);
        }
        List<@Nullable Object> elements = new ArrayList<>();
        if (dimensions == 1) {
            int size = in.int32();
            in.int32();
            while (elements.size() < size) {
                Message field = in.field();
                elements.add(field == null ? null : reader.apply(field));
            }
        }
        in.end();
        return ArrayValue.of(elements);
    }
}
