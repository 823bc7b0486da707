package io.kdb.server.fuzz;

import java.io.IOException;
import java.util.List;

/** A door through which bytes come into the database. Whatever they are, the outcome must be a result or a clear error. */
interface Target extends AutoCloseable {
    /** Inputs for the fuzzer to start from, besides those under {@code fuzz/seeds}. */
    default List<byte[]> moreSeeds() throws IOException {
        return List.of();
    }

    /** Words for the fuzzer to put into its inputs, besides those in {@code fuzz/dictionaries.txt}. */
    default List<String> moreWords() {
        return List.of();
    }

    /** The length of the longest input worth trying. */
    default int inputBytes() {
        return 1024;
    }

    /** Returns if the input was accepted. */
    void feed(byte[] input) throws IOException;

    /** Returns if the input was accepted or clearly refused. Whatever this throws is a finding. */
    default void probe(byte[] input) throws IOException {
        try {
            feed(input);
        } catch (RuntimeException e) {
            Refusals.requireClear(e);
        }
    }

    /** The input as a report shows it. */
    default String show(byte[] input) {
        return Texts.escape(input);
    }

    @Override
    void close() throws IOException;
}
