package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Operation.Kernel;
import java.time.ZoneId;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operation of a built-in call. The call's own arguments and type settle which kernel it has, so that is no part of equality. */
record Builtin(String name, ZoneId zone, boolean isVolatile, Supplier<Kernel> kernels) implements Operation {
    @Override
    public Kernel newKernel(Expr.Call call) {
        return kernels.get();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Builtin that && name.equals(that.name) && zone.equals(that.zone);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
