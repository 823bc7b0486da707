package io.kdb.sql.aggregate;

import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;

/**
 * A summary of bounded size that users can store. Equal sets of rows give equal bytes, in whatever order and parts they came.
 *
 * @param <S> the class itself
 */
interface Sketch<S extends Sketch<S>> extends Summary<S> {
    SketchText format();

    /** Equal for two empty sketches of one format if they treat the same rows in the same way. */
    int precision();

    boolean isEmpty();

    void store(Encoder out);

    /** Takes in what {@link #store} wrote. Bytes that it cannot have written give an unchecked exception. */
    void addStored(Decoder in);
}
