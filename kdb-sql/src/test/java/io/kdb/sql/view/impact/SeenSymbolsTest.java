package io.kdb.sql.view.impact;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeenSymbolsTest {
    private final SeenSymbols seen = new SeenSymbols();

    @Test
    void onlyARepeatWithinOneDictionaryIsSpared() {
        assertThat(newRows(coded("A", "B", "A"))).containsExactly(0, 1);
        assertThat(newRows(coded("C", "C", "D"))).containsExactly(0, 2);
        assertThat(newRows(new ObjectVector(new Object[] {"E", "E", "E"}))).containsExactly(0, 1, 2);
    }

    private List<Integer> newRows(Vector column) {
        return IntStream.range(0, 3)
                .filter(row -> seen.mayBeNew(column, row))
                .boxed()
                .toList();
    }

    private static Vector coded(String... texts) {
        SymbolTable symbols = new SymbolTable();
        return new SymbolVector(Stream.of(texts).mapToInt(symbols::intern).toArray(), symbols);
    }
}
