package io.kdb.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.TextVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** LIKE and equality on texts that are still bytes, against regular expressions on their strings. */
class StoredTextTest {
    @Property(tries = 1000, seed = "1")
    void bytesMatchAsTheirStringsDo(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> letters = random.nextBoolean() ? List.of("a", "b") : List.of("a", "é", "Ã", "©", "😀");
        String[] all = Stream.generate(() -> random.nextInt(8) == 0 ? null : text(random, letters))
                .limit(40)
                .toArray(String[]::new);
        int[] rows = IntStream.range(0, all.length)
                .filter(row -> row == 0 || random.nextInt(4) > 0)
                .toArray();
        Vector texts = stored(all).gather(rows, rows.length, new VectorBuffer());
        String pattern = text(
                random, Stream.concat(letters.stream(), Stream.of("%", "%")).toList());
        String other = text(random, letters);

        Vector likes = new LikeKernel(false).apply(new Vector[] {texts, constant(pattern), constant("")}, rows.length);
        Vector differs = new ComparisonKernel(Comparison.NOT_EQUAL, DataType.Form.TEXT)
                .apply(new Vector[] {texts, constant(other)}, rows.length);

        Pattern model = Pattern.compile(pattern.replace("%", ".*"));
        for (int i = 0; i < rows.length; i++) {
            String text = all[rows[i]];
            assertThat(texts.get(i)).isEqualTo(text);
            assertThat(likes.get(i))
                    .isEqualTo(text == null ? null : bit(model.matcher(text).matches()));
            assertThat(differs.get(i)).isEqualTo(text == null ? null : bit(!text.equals(other)));
        }
    }

    private static Long bit(boolean value) {
        return value ? 1L : 0L;
    }

    private static Vector constant(String text) {
        return new ConstantVector(DataType.STRING, text);
    }

    private static String text(Random random, List<String> letters) {
        return String.join(
                "",
                random.ints(random.nextInt(6), 0, letters.size())
                        .mapToObj(letters::get)
                        .toList());
    }

    private static TextVector stored(String[] texts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        long[] ends = new long[texts.length];
        boolean[] nulls = new boolean[texts.length];
        for (int row = 0; row < texts.length; row++) {
            nulls[row] = texts[row] == null;
            bytes.writeBytes(Objects.toString(texts[row], "").getBytes(StandardCharsets.UTF_8));
            ends[row] = bytes.size();
        }
        return TextVector.of(bytes.toByteArray(), 0, ends, nulls, texts.length, new VectorBuffer());
    }
}
