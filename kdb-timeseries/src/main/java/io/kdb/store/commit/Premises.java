package io.kdb.store.commit;

import io.kdb.store.table.Catalog;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a transaction relied on, and so what other commits must have left alone.
 *
 * @param version the number of the version that it read
 * @param catalog that version
 * @param replacing the ids of the tables in which it puts back rows that it deletes
 * @param checks each throws {@link Transition#conflict} to refuse the commit
 */
public record Premises(long version, Catalog catalog, Set<Integer> replacing, List<Consumer<Merge>> checks) {}
