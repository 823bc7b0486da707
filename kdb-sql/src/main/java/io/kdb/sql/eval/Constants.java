package io.kdb.sql.eval;

import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes constant vectors of one type. It repeats the last while the value stays, so that its flat form is kept. */
final class Constants {
    private final DataType type;
    private @Nullable ConstantVector last;

    Constants(DataType type) {
        this.type = type;
    }

    ConstantVector of(@Nullable Object value) {
        if (last == null || !Objects.equals(last.get(0), value)) {
            last = new ConstantVector(type, value);
        }
        return last;
    }
}
