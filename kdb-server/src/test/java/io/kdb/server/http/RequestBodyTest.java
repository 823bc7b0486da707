package io.kdb.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RequestBodyTest {
    private final AtomicLong clock = new AtomicLong();

    /** Each read takes a second. */
    private final InputStream body = new RequestBody(
            new ByteArrayInputStream(new byte[4 << 20]),
            TimeUnit.SECONDS.toNanos(10),
            () -> clock.addAndGet(TimeUnit.SECONDS.toNanos(1)));

    @Test
    void aSlowLinkMayTakeAnyTime() throws IOException {
        for (int second = 0; second < 1000; second++) {
            assertThat(body.read(new byte[1024])).isEqualTo(1024);
        }
    }

    @Test
    void aFastStartBuysNoTimeForADrip() throws IOException {
        assertThat(body.read(new byte[1 << 20])).isEqualTo(1 << 20);
        for (int second = 0; second < 11; second++) {
            assertThat(body.read()).isZero();
        }
        assertThatIOException().isThrownBy(body::read).withCauseInstanceOf(TimeoutException.class);
    }
}
