package io.kdb.sql.bind;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts a plan against its statement's allowance as it is bound. A short text can mean a huge plan: views and entries of
 * WITH are bound for each use, and forms such as BETWEEN use an operand twice, which every later stage then takes twice.
 * The sizes include the copies that rules make, and the evaluators.
 */
final class PlanSize {
    private static final int CONSTANT_BYTES = 64;
    private static final int NODE_BYTES = 384;
    private static final int COLUMN_BYTES = 256;
    private static final int QUERY_BYTES = 4096;

    /** An expression of up to this size is measured again sooner than looked up. */
    private static final int SMALL_BYTES = 16 * NODE_BYTES;

    private final Allowance allowance = Allowance.current();
    private @Nullable Map<Expr, Long> large;

    static void countQuery() {
        Allowance.current().spend(QUERY_BYTES);
    }

    static void countColumns(int count) {
        Allowance.current().spend((long) count * COLUMN_BYTES);
    }

    long counted() {
        return allowance.spent();
    }

    /** Counts what an expression adds to its parts, which have been counted since {@link #counted} was {@code before}. */
    void count(Expr expr, long before, boolean hasPlan) {
        long parts = counted() - before;
        long bytes = bytesOf(expr);
        if (hasPlan) {
            remember(expr, bytes + parts);
        }
        if (bytes > parts) {
            allowance.spend(bytes - parts);
        }
    }

    private long bytesOf(Expr expr) {
        if (expr instanceof Literal) {
            return CONSTANT_BYTES;
        }
        if (large != null && large.get(expr) instanceof Long known) {
            return known;
        }
        long bytes = NODE_BYTES
                + (expr instanceof Expr.In in ? (long) in.candidates().size() * CONSTANT_BYTES : 0);
        for (Expr child : Exprs.children(expr)) {
            bytes = Math.min(bytes + bytesOf(child), 1L << 60);
        }
        if (bytes > SMALL_BYTES) {
            remember(expr, bytes);
        }
        return bytes;
    }

    private void remember(Expr expr, long bytes) {
        large = large == null ? new IdentityHashMap<>() : large;
        large.put(expr, bytes);
    }
}
