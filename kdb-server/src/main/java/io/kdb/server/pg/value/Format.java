package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The forms in which a value travels. */
public enum Format {
    /** Times have microseconds, which is what drivers parse and all that the binary form holds. */
    TEXT,
    BINARY,
    /** Text in which times keep their nanoseconds, so that a table that is copied out and in again is the same. */
    EXACT_TEXT;

    public int code() {
        return this == BINARY ? 1 : 0;
    }

    /** Reads a count and that many codes. */
    public static List<Format> readAll(Message in) {
        List<Format> formats = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            int code = in.count();
            if (code > 1) {
                throw Message.malformed("the format code " + code + " is neither 0 (text) nor 1 (binary)");
            }
            formats.add(code == 0 ? TEXT : BINARY);
        }
        return formats;
    }

    /** A format for each value: none given means text, and one stands for all. */
    public static List<Format> spread(List<Format> given, int values) {
        if (given.size() <= 1) {
            return Collections.nCopies(values, given.isEmpty() ? TEXT : given.getFirst());
        }
        if (given.size() != values) {
            throw Message.malformed("it has " + given.size() + " formats for " + values + " value(s)");
        }
        return given;
    }
}
