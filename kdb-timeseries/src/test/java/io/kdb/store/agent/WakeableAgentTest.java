package io.kdb.store.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WakeableAgentTest {
    @Test
    void itsThreadOutlivesAFullHeap() throws InterruptedException {
        CountDownLatch steps = new CountDownLatch(2);
        try (WakeableAgent agent = new WakeableAgent("agent", () -> failUnlessLast(steps), () -> 1_000_000)) {
            agent.start();

            assertThat(steps.await(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    private static int failUnlessLast(CountDownLatch steps) {
        steps.countDown();
        if (steps.getCount() > 0) {
            throw new OutOfMemoryError("Java heap space");
        }
        return 0;
    }
}
