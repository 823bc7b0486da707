package io.kdb.sql.lake;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Mark;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A database's right to one name in a lake. A lock keeps out a second process. A random token, which both the lake and
 * the database hold and which is replaced before every change to the lake's rows, keeps out another database, and a copy
 * of this one from before such a change.
 *
 * <p>The database commits the next token first, and remembers the last one too, so a crash in between does no harm.
 */
final class Claim implements AutoCloseable {
    private static final String TOKENS = "lake.token";
    private static final String LAST = "last";
    private static final String NEXT = "next";

    private final Store store;
    private final Disk disk;
    private final Notes notes;
    private final LakeOptions options;
    private final Path folder;
    private final Path ownerFile;
    private Disk.@Nullable Lock lock;

    /** @param tenure random, and the same from the day that a database takes the name until another does */
    private record Owner(long tenure, long token) {}

    Claim(Store store, Disk disk, LakeOptions options) {
        this.store = store;
        this.disk = disk;
        this.options = options;
        notes = new Notes(disk);
        folder = options.directory().resolve("_servers").resolve(options.server());
        ownerFile = folder.resolve("owner");
    }

    /** Fails unless the name is this database's, or is free and now taken. Returns the tenure. */
    long verify() {
        return owner().tenure();
    }

    /**
     * Makes every copy of the database so far too old for the lake. The rows that are about to be published were read
     * before this, so any later copy has them.
     */
    void advance(long tenure) {
        Owner owner = owner();
        if (owner.tenure() != tenure) {
            throw new SqlException(SqlState.OBJECT_IN_USE, ownerFile + " was removed during an export");
        }
        renew(owner);
    }

    @Override
    public void close() {
        try (Disk.Lock _ = lock) {
            lock = null;
        }
    }

    private Owner owner() {
        try {
            lock();
            Owner owner = notes.read(ownerFile, in -> new Owner(in.getLong(), in.getLong()));
            if (owner == null) {
                return renew(new Owner(random(), random()));
            }
            if (!knows(LAST, owner) && !knows(NEXT, owner)) {
                throw taken("belongs to another database, or to a later state of this one");
            }
            return owner;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void lock() {
        if (!disk.exists(folder)) {
            // It may be the bare mount point of a lake, and what a TTL left there would be lost from sight.
            if (store.findMark(TOKENS, NEXT) != null) {
                throw new SqlException(
                        SqlState.UNDEFINED_FILE,
                        folder + " is missing, though this database has filled a lake before; mount the lake, or check"
                                + " --lake and --lake-name. To export everything anew under this name, create that folder");
            }
            disk.createDirectories(folder);
        }
        try {
            if (lock == null) {
                lock = disk.lock(folder);
                // A process that was killed may have replaced the token, and not synced it.
                disk.syncParents(folder);
                disk.syncDirectory(folder);
            }
        } catch (StoreException e) {
            throw e.kind() == StoreException.Kind.IN_USE ? taken("is in use by another running server") : e;
        }
    }

    private boolean knows(String key, Owner owner) {
        return store.findMark(TOKENS, key) instanceof Mark mark && mark.value() == owner.token();
    }

    private Owner renew(Owner owner) {
        Owner next = new Owner(owner.tenure(), random());
        try (Transaction transaction = store.begin()) {
            transaction.setMark(new Mark(TOKENS, LAST, owner.token()), store.findMark(TOKENS, LAST));
            transaction.setMark(new Mark(TOKENS, NEXT, next.token()), store.findMark(TOKENS, NEXT));
            transaction.commit();
        }
        notes.write(ownerFile, out -> out.putLong(next.tenure()).putLong(next.token()));
        return next;
    }

    private SqlException taken(String how) {
        return new SqlException(
                SqlState.OBJECT_IN_USE,
                "the name '" + options.server() + "' in the lake " + options.directory() + " " + how
                        + "; give a shard its own --lake-name. To put this server in the other's place, stop that one"
                        + " and delete " + ownerFile);
    }

    private static long random() {
        return ThreadLocalRandom.current().nextLong();
    }
}
