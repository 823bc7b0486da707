package io.kdb.cli.connection;

import io.kdb.api.ImportOptions;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * What a user asked of an import: as the options of the API, and as the parameters of {@code /imp}.
 *
 * @param progress hears how many bytes of the file have been read
 */
public record ImportJob(ImportOptions options, Map<String, List<String>> parameters, LongConsumer progress) {}
