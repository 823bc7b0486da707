package io.kdb.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void aLongLoadShowsALineOnATerminalAndErasesIt() {
        assertThat(show(true, 1000)).isEqualTo("\r\033[Kf.csv  [#####               ] 25%  2 MiB\r\033[K");
    }

    @Test
    void aShortLoadOrAPipeShowsNone() {
        assertThat(show(true, 100)).isEmpty();
        assertThat(show(false, 1000)).isEmpty();
    }

    private static String show(boolean terminal, long afterMillis) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = Streams.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, terminal);
        AtomicLong clock = new AtomicLong();
        try (Progress progress = new Progress(streams, "f.csv", 8 << 20, clock::get)) {
            clock.set(afterMillis * 1_000_000);
            progress.accept(2 << 20);
            progress.accept(3 << 20);
        }
        return err.toString(UTF_8);
    }
}
