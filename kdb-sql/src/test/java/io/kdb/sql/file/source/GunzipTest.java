package io.kdb.sql.file.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GunzipTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 11, 29, 1000})
    void aStreamEndsOnlyWhereAMemberDoes(int bytesPerRead) throws IOException {
        byte[] whole = members("one\n", "", "two\n");
        assertThat(unzip(inPieces(whole, bytesPerRead))).isEqualTo("one\ntwo\n");
        for (int length = 0; length < whole.length; length++) {
            InputStream start = inPieces(Arrays.copyOf(whole, length), bytesPerRead);
            if (length == members("one\n").length || length == members("one\n", "").length) {
                assertThat(unzip(start)).isEqualTo("one\n");
            } else {
                assertThatIOException().as("%d bytes", length).isThrownBy(() -> unzip(start));
            }
        }
    }

    @Test
    void plainTextAfterTheLastMemberIsAnError() throws IOException {
        InputStream appended = followed(new ByteArrayInputStream("two\n".getBytes(UTF_8)));
        assertThatIOException().isThrownBy(() -> unzip(appended)).withMessageContaining("not gzip");
    }

    @Test
    void aFailureBetweenMembersIsNotTheEnd() {
        InputStream failsOnce = new InputStream() {
            private boolean hasFailed;

            @Override
            public int read() throws IOException {
                if (hasFailed) {
                    return -1;
                }
                hasFailed = true;
                throw new IOException("reset");
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return read();
            }
        };
        assertThatIOException().isThrownBy(() -> unzip(followed(failsOnce))).withMessage("reset");
    }

    private static InputStream followed(InputStream rest) throws IOException {
        return new SequenceInputStream(new ByteArrayInputStream(members("one\n")), rest);
    }

    private static String unzip(InputStream zipped) throws IOException {
        try (InputStream text = Gunzip.of(zipped)) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }

    private static InputStream inPieces(byte[] bytes, int most) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, most));
            }
        };
    }

    private static byte[] members(String... texts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String text : texts) {
            try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
                out.write(text.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
