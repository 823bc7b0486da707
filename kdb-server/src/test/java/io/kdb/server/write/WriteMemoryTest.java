package io.kdb.server.write;

import static io.kdb.server.write.WriteMemory.STEP_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WriteMemoryTest {
    @Test
    void oneRequestOverdrawsWhileTheNextWaitsAndATickPasses() throws Exception {
        WriteMemory memory = new WriteMemory(2 * STEP_BYTES, 8 * STEP_BYTES, Duration.ofHours(1));
        FutureTask<Void> next = new FutureTask<>(() -> memory.open().accept(8 * STEP_BYTES), null);
        try (WriteMemory.Share first = memory.open()) {
            first.accept(8 * STEP_BYTES);
            Thread waiter = Thread.ofPlatform().start(next);
            while (waiter.isAlive() && waiter.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            memory.open().accept(STEP_BYTES);
            assertThat(next).isNotDone();
            assertThatThrownBy(() -> first.accept(1)).hasMessageContaining("send smaller requests");
        }
        next.get();
    }

    @Test
    void aRequestThatWaitsTooLongIsToldToTryAgain() {
        WriteMemory memory = new WriteMemory(STEP_BYTES, 8 * STEP_BYTES, Duration.ZERO);
        memory.open().accept(4 * STEP_BYTES);
        assertThatThrownBy(() -> memory.open().accept(2 * STEP_BYTES)).hasMessageContaining("try again");
    }
}
