package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Marks;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarksTest {
    private static final StoreOptions OPTIONS = StoreOptions.defaults().withBackground(false);
    private static final Mark OFFSET = new Mark("stream", "trades/0", 41);

    @TempDir
    Path root;

    @Test
    void ofTwoWritersThatMoveOneMarkTheFirstWins() {
        try (Store store = Store.open(root, OPTIONS)) {
            set(store, OFFSET, null);
            assertFails(Kind.CONFLICT, "'trades/0'", () -> set(store, OFFSET, null));
            set(store, new Mark("stream", "trades/0", 50), OFFSET);
            assertFails(Kind.CONFLICT, "'trades/0'", () -> set(store, new Mark("stream", "trades/0", 60), OFFSET));
            assertThat(store.findMark("stream", "trades/0").value()).isEqualTo(50);
        }
    }

    @Test
    void theNewestOfEachSeriesSurviveACheckpointAndACrash() {
        try (Store store = Store.open(root.resolve("db"), OPTIONS)) {
            set(store, OFFSET, null);
            try (Transaction transaction = store.begin()) {
                for (int key = 0; key < Marks.KEPT_PER_SERIES; key++) {
                    transaction.setMark(new Mark("request", "k" + key, 0), null);
                }
                transaction.commit();
            }
            store.checkpoint();
            set(store, new Mark("request", "last", 0), null);
            try (Store recovered = Store.open(WatchedDisk.copy(root.resolve("db"), root.resolve("killed")), OPTIONS)) {
                assertThat(recovered.findMark("request", "k0")).isNull();
                assertThat(recovered.findMark("request", "k1")).isNotNull();
                assertThat(recovered.findMark("request", "last")).isNotNull();
                assertThat(recovered.findMark("stream", "trades/0")).isEqualTo(OFFSET);
            }
        }
    }

    private static void set(Store store, Mark mark, Mark previous) {
        try (Transaction transaction = store.begin()) {
            transaction.setMark(mark, previous);
            transaction.commit();
        }
    }
}
