package io.kdb.store.column;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Gives the plain kernels at first, and quicker ones once there has been enough work to repay them. Loading the Vector API
 * and compiling its loops takes half a second, which a short command or a process's first query would never win back.
 */
final class KernelChoice {
    private final AtomicInteger usesLeft;
    private final Executor loader;
    private final Supplier<Kernels> quicker;
    private volatile Kernels current = new Kernels();

    KernelChoice(int plainUses, Executor loader, Supplier<Kernels> quicker) {
        usesLeft = new AtomicInteger(plainUses);
        this.loader = loader;
        this.quicker = quicker;
    }

    Kernels get() {
        if (usesLeft.get() > 0 && usesLeft.decrementAndGet() == 0) {
            loader.execute(() -> current = quicker.get());
        }
        return current;
    }
}
