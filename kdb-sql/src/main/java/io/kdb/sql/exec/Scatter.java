package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Deals all rows of its input into piles, so that rows with the same key share one, and works on the piles in parallel. */
final class Scatter extends Operator {
    private static final int PILES = 8;

    private final List<Variable> layout;
    private final int[] keyColumns;
    private final UnaryOperator<Parts> work;
    private final QueryContext context;
    private final List<Pile> piles = new ArrayList<>();
    private @Nullable BatchCursor result;

    /** Rows that are counted until they have been read. */
    private final class Pile implements BatchCursor {
        private final Reservation memory = new Reservation(context);
        private BatchBuilder rows = new BatchBuilder(Exprs.types(layout));
        private @Nullable BatchCursor reader;

        @Override
        public @Nullable Batch next() {
            if (reader == null) {
                reader = rows.build().cursor();
            }
            return reader.next();
        }

        @Override
        public void close() {
            rows = new BatchBuilder(List.of());
            reader = EMPTY;
            memory.close();
        }
    }

    Scatter(Parts input, List<Variable> keys, UnaryOperator<Parts> work, QueryContext context) {
        super(input.gathered(context).open(0));
        this.work = work;
        this.context = context;
        layout = input.layout();
        keyColumns = input.indexesOf(keys);
    }

    @Override
    public @Nullable Batch next() {
        if (result == null) {
            deal();
            result = work.apply(new Parts(layout, PILES, piles::get))
                    .gathered(context)
                    .open(0);
        }
        return result.next();
    }

    private void deal() {
        while (piles.size() < PILES) {
            piles.add(new Pile());
        }
        Grouper grouper = new Grouper(
                Arrays.stream(keyColumns).mapToObj(i -> layout.get(i).type()).toList(), 0);
        int[][] rowsOfPile = new int[PILES][Batch.MAX_ROWS];
        VectorBuffer[] buffers = VectorBuffer.forColumns(layout.size());
        try (Reservation keys = new Reservation(context)) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                int[] groups = grouper.group(batch.project(keyColumns).columns(), batch.size())
                        .groups();
                int[] counts = new int[PILES];
                for (int row = 0; row < batch.size(); row++) {
                    int pile = groups[row] % PILES;
                    rowsOfPile[pile][counts[pile]++] = row;
                }
                for (int i = 0; i < PILES; i++) {
                    if (counts[i] > 0) {
                        Pile pile = piles.get(i);
                        pile.rows.append(batch.gather(rowsOfPile[i], counts[i], buffers));
                        pile.memory.resize(pile.rows.bytes());
                    }
                }
                keys.resize(grouper.bytes());
            }
        }
        input.close();
    }

    @Override
    public void close() {
        if (result != null) {
            result.close();
        }
        piles.forEach(Pile::close);
        super.close();
    }
}
