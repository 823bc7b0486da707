package io.kdb.sql.expr;

import io.kdb.store.column.Vector;

/** What an {@link Expr.Call} does. Operations that do the same are equal. */
public interface Operation {
    String name();

    /** Whether two calls with the same arguments may differ. Such a call is never folded, moved or shared. */
    default boolean isVolatile() {
        return false;
    }

    /** A new kernel for one thread. It may prepare whatever it can from the call's literal arguments. */
    Kernel newKernel(Expr.Call call);

    /** Computes a call for a batch of rows. */
    @FunctionalInterface
    interface Kernel {
        /** The result, which is valid until the next call. */
        Vector apply(Vector[] arguments, int size);
    }
}
