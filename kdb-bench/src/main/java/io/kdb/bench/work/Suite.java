package io.kdb.bench.work;

import java.util.List;
import java.util.stream.Stream;

/**
 * Workloads that are printed as one table.
 *
 * @param name what {@code --only} calls them all
 * @param meanIds the workloads whose ratios make up the table's geometric mean
 */
public record Suite(String name, String heading, List<? extends Workload> workloads, List<String> meanIds) {
    /** Its name, and the ids of its workloads. */
    public Stream<String> names() {
        return Stream.concat(Stream.of(name), workloads.stream().map(Workload::id));
    }

    /** Keeps the workloads that are named by their id or by the suite's name. */
    Suite only(List<String> names) {
        return names.contains(name)
                ? this
                : new Suite(
                        name,
                        heading,
                        workloads.stream()
                                .filter(workload -> names.contains(workload.id()))
                                .toList(),
                        meanIds);
    }
}
