package io.kdb.cli;

import io.kdb.api.ImportOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The flags that say how to load a file. Each is also a parameter of {@code /imp}. */
final class ImportFlags {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(names = "--table", required = true, paramLabel = "NAME", description = "The table to load into.")
    String table = "";

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "Names for the file's columns.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--set", paramLabel = "COLUMN=VALUE", description = "Add a column with one value in every row.")
    Map<String, String> constants = new LinkedHashMap<>();

    @Option(names = "--type", paramLabel = "COLUMN=TYPE", description = "The type of a new table's column.")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--time-column", paramLabel = "NAME", description = "The time column of a new table.")
    @Nullable
    String timeColumn;

    @Option(
            names = "--time-format",
            paramLabel = "FORMAT",
            description =
                    "How times are written: as 'DD.MM.YYYY HH24:MI' or '%%d.%%m.%%Y', or epoch_s, epoch_ms, epoch_us, epoch_ns or excel.")
    @Nullable
    String timeFormat;

    @Option(names = "--day-first", description = "01/02/2026 is the first of February.")
    boolean dayFirst;

    @Option(names = "--month-first", description = "01/02/2026 is the second of January.")
    boolean monthFirst;

    @Option(names = "--decimal-comma", description = "1,234 has a fraction, and 1.234 is a whole number.")
    boolean decimalComma;

    @Option(names = "--decimal-point", description = "1.234 has a fraction, and 1,234 is a whole number.")
    boolean decimalPoint;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            converter = Encoding.class,
            description = "The encoding of the text, such as windows-1251.")
    @Nullable
    Charset encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            converter = Delimiter.class,
            description = "The character between cells, or tab.")
    @Nullable
    Character delimiter;

    @Option(names = "--header", negatable = true, description = "Whether the first row holds names.")
    @Nullable
    Boolean header;

    @Option(names = "--skip-lines", paramLabel = "N", description = "How many lines stand above the header.")
    @Nullable
    Integer skipLines;

    @Option(
            names = "--on-error",
            paramLabel = "stop|skip",
            description = "Whether a bad row fails the file, or is saved in FILE.rejected.")
    OnError onError = OnError.STOP;

    @Option(
            names = "--replace",
            description = "First delete the table's rows in the file's time range, for the file's symbols.")
    boolean replace;

    @Option(names = "--dry-run", description = "Read and check everything, but change nothing.")
    boolean dryRun;

    enum OnError {
        STOP,
        SKIP
    }

    /** One character, or a name for the tab, which is awkward to type. */
    static final class Delimiter implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
                return '\t';
            }
            if (text.length() != 1) {
                throw new TypeConversionException("'" + text + "' is not one character, or tab");
            }
            return text.charAt(0);
        }
    }

    static final class Encoding implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name);
            } catch (IllegalArgumentException _) {
                throw new TypeConversionException("'" + name + "' is no encoding, as UTF-16 and windows-1252 are");
            }
        }
    }

    /** The flags that were given, as {@code /imp} names them. A server refuses one that it does not know. */
    Map<String, List<String>> parameters() {
        CommandSpec own = CommandSpec.forAnnotatedObject(new ImportFlags());
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        for (OptionSpec flag :
                Objects.requireNonNull(command).commandLine().getParseResult().matchedOptionsSet()) {
            if (own.findOption(flag.longestName()) != null) {
                String name = flag.longestName().substring(2).replace('-', '_');
                parameters.put(
                        name.equals("table") ? "name" : name,
                        flag.getValue() instanceof Boolean on ? List.of(on.toString()) : flag.originalStringValues());
            }
        }
        return parameters;
    }

    ImportOptions options() {
        ImportOptions options = ImportOptions.into(table)
                .withColumns(columns)
                .withSkipBadRows(onError == OnError.SKIP)
                .withReplace(replace)
                .withDryRun(dryRun);
        for (Map.Entry<String, String> constant : constants.entrySet()) {
            options = options.withConstant(constant.getKey(), constant.getValue());
        }
        for (Map.Entry<String, String> type : types.entrySet()) {
            options = options.withType(type.getKey(), type.getValue());
        }
        options = timeColumn == null ? options : options.withTimeColumn(timeColumn);
        options = delimiter == null ? options : options.withDelimiter(delimiter);
        options = timeFormat == null ? options : options.withTimeFormat(timeFormat);
        options = encoding == null ? options : options.withEncoding(encoding);
        options = skipLines == null ? options : options.withSkipLines(skipLines);
        if (isChosen(dayFirst, monthFirst, "--day-first or --month-first")) {
            options = options.withDayFirst(dayFirst);
        }
        if (isChosen(decimalComma, decimalPoint, "--decimal-comma or --decimal-point")) {
            options = options.withDecimalComma(decimalComma);
        }
        return header == null ? options : options.withHeader(header);
    }

    private boolean isChosen(boolean one, boolean other, String choice) {
        if (one && other) {
            throw new ParameterException(
                    Objects.requireNonNull(command).commandLine(), "give either " + choice + ", not both");
        }
        return one || other;
    }
}
