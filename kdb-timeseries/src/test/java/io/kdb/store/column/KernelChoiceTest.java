package io.kdb.store.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelChoiceTest {
    @Test
    void theQuickerKernelsAreLoadedOnceAfterEnoughUsesAndNobodyWaitsForThem() {
        List<Runnable> loads = new ArrayList<>();
        Kernels quicker = new Kernels();
        KernelChoice choice = new KernelChoice(2, loads::add, () -> quicker);

        Kernels plain = choice.get();
        assertThat(loads).isEmpty();
        assertThat(List.of(choice.get(), choice.get())).containsOnly(plain).doesNotContain(quicker);
        assertThat(loads).hasSize(1);

        loads.getFirst().run();
        assertThat(choice.get()).isSameAs(quicker);
        assertThat(loads).hasSize(1);
    }
}
