package io.kdb.store.format;

import io.kdb.store.table.Mark;

/** A mark in the log and in the manifest: text series, text key, long value. */
public final class MarkCodec {
    private MarkCodec() {}

    public static void write(Encoder out, Mark mark) {
        out.putText(mark.series()).putText(mark.key()).putLong(mark.value());
    }

    public static Mark read(Decoder in) {
        return new Mark(in.getText().intern(), in.getText(), in.getLong());
    }
}
