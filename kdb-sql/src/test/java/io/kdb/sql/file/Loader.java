package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.file.cell.Conventions;
import io.kdb.sql.file.cell.TimeForm;
import io.kdb.sql.file.source.Source;
import io.kdb.store.column.DataType;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** Loads texts into memory, with options that a test sets first. */
abstract class Loader {
    final MemoryTarget target = new MemoryTarget();
    List<String> columns = List.of();
    Map<String, String> constants = Map.of();
    Map<String, DataType> types = Map.of();
    String timeColumn;
    String timeFormat;
    Charset encoding;
    Integer skipLines;
    Boolean dayFirst;
    Boolean decimalComma;
    boolean skipsBadRows;
    ZoneId zone = ZoneOffset.UTC;

    FileLoad.Outcome load(String text) {
        return load(text.getBytes(UTF_8));
    }

    FileLoad.Outcome load(byte[] bytes) {
        return load(Source.of(new ByteArrayInputStream(bytes), "f.csv"));
    }

    FileLoad.Outcome load(Source source) {
        LoadOptions options = new LoadOptions(
                "t",
                columns,
                constants,
                types,
                timeColumn,
                new LoadOptions.Form(encoding, null, null, skipLines),
                new Conventions(zone, timeFormat == null ? null : TimeForm.named(timeFormat), dayFirst, decimalComma),
                skipsBadRows,
                false);
        return FileLoad.run(source, options, target, 2);
    }
}
