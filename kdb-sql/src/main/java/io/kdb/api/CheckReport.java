package io.kdb.api;

import io.kdb.store.backup.Check;
import io.kdb.store.backup.Damage;
import java.nio.file.Path;
import java.util.List;

/** What {@link Database#check} found. */
public final class CheckReport {
    private final Check check;

    CheckReport(Check check) {
        this.check = check;
    }

    /** How much was read and found sound. */
    public long bytes() {
        return check.bytes();
    }

    /** Every file that is damaged or missing, in the order of their paths. Empty if all is well. */
    public List<DamagedFile> damagedFiles() {
        return check.damage().stream().map(DamagedFile::new).toList();
    }

    /** A file that is not what was written. Its table, partition and column are empty where it has none, or none is known. */
    public static final class DamagedFile {
        private final Damage damage;

        private DamagedFile(Damage damage) {
            this.damage = damage;
        }

        public Path path() {
            return damage.file();
        }

        /** The table or materialized view whose data it holds. */
        public String table() {
            return damage.owner().table();
        }

        /** The partition of its rows, as {@code DROP PARTITION LIST} takes it. */
        public String partition() {
            return damage.owner().partition();
        }

        /** The SYMBOL column whose dictionary it is. */
        public String column() {
            return damage.owner().column();
        }

        /** Names the file, and says what is wrong with it. */
        public String message() {
            return damage.message();
        }

        @Override
        public String toString() {
            return message();
        }
    }
}
