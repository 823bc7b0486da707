package io.kdb.sql.constraint;

import io.kdb.sql.error.StoredText;
import io.kdb.store.schema.TableSchema;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Tells a partition from the earlier ones with the same start that a TTL has dropped. Each expiry gives the times that it
 * empties a higher number than any before, in the commit that drops them. A late row for such a time therefore belongs to
 * another generation than the rows that a lake keeps.
 *
 * <p>It is an attribute of the schema: {@code FROM:GENERATION} for each stretch of time, with blanks between them. Since
 * an expiry mostly covers all those before it, there are mostly two.
 */
public final class Generations {
    /** Of a time that has never expired. */
    public static final long FIRST = 0;

    private static final String ATTRIBUTE = "generations";

    private final NavigableMap<Long, Long> byFirstTime = new TreeMap<>(Map.of(Long.MIN_VALUE, FIRST));

    private Generations() {}

    public static Generations of(TableSchema schema) {
        String text = schema.attributes().get(ATTRIBUTE);
        return text == null ? new Generations() : StoredText.decode("a list of expiries", text, Generations::decode);
    }

    /** The generation of the partition with a start. */
    public long at(long start) {
        return Objects.requireNonNull(byFirstTime.floorEntry(start)).getValue();
    }

    /** The schema of a table that loses some stretches. */
    static TableSchema afterExpiry(TableSchema schema, List<TtlGate.Stretch> expired) {
        Generations all = of(schema);
        long next = Collections.max(all.byFirstTime.values()) + 1;
        for (TtlGate.Stretch stretch : expired) {
            all.byFirstTime.put(stretch.until(), all.at(stretch.until()));
            all.byFirstTime.subMap(stretch.from(), stretch.until()).clear();
            all.byFirstTime.put(stretch.from(), next);
        }
        return schema.withAttribute(ATTRIBUTE, all.encode());
    }

    private String encode() {
        return byFirstTime.entrySet().stream()
                .map(stretch -> stretch.getKey() + ":" + stretch.getValue())
                .collect(Collectors.joining(" "));
    }

    private static Generations decode(String text) {
        Generations all = new Generations();
        for (String stretch : text.split(" ", -1)) {
            String[] numbers = stretch.split(":", 2);
            all.byFirstTime.put(Long.valueOf(numbers[0]), Long.valueOf(numbers[1]));
        }
        return all;
    }
}
