package io.kdb.server.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The stored states of sketches, which anyone can put in a column. They are {@link Lettered}: {@code p} is for
 * percentiles, and any other for distinct values. Each gets its checksum and its Base64 here.
 */
final class StatesTarget implements Target {
    private static final String TWICE = " FROM (SELECT $1 AS state FROM generate_series(1, 2))";

    private final Database database = Database.temporary(Market.SETTINGS);
    private final Session session = database.session();

    @Override
    public List<byte[]> moreSeeds() {
        return List.of(
                seed("d", "approx_count_distinct_state(i)", 5),
                seed("p", "approx_percentile_state(i * 1.5)", 5),
                seed("p", "approx_percentile_state(i % 7 - 3, 1)", 20_000));
    }

    private byte[] seed(String letter, String call, int rows) {
        try (Result result = session.execute("SELECT " + call + " FROM generate_series(1, $1) AS s(i)", rows)) {
            result.next();
            byte[] checked = Base64.getDecoder().decode(result.getString(0).split(":")[1]);
            return Texts.unescape(letter + ":" + Texts.escape(Arrays.copyOf(checked, checked.length - Integer.BYTES)));
        }
    }

    @Override
    public void feed(byte[] bytes) {
        Lettered input = Lettered.of(bytes);
        CRC32 crc = new CRC32();
        crc.update(input.body());
        ByteBuffer checked =
                ByteBuffer.allocate(input.body().length + Integer.BYTES).order(LITTLE_ENDIAN);
        String state = Base64.getEncoder()
                .encodeToString(
                        checked.put(input.body()).putInt((int) crc.getValue()).array());
        if (input.has('p')) {
            Market.read(session, "SELECT approx_percentile_merge(state, 0.9)" + TWICE, "hdr1:" + state);
        } else {
            Market.read(session, "SELECT approx_count_distinct_merge(state)" + TWICE, "hll1:" + state);
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
