package io.kdb.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.ImportOptions;
import io.kdb.api.ImportReport;
import io.kdb.api.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Files to import: CSV and whatever else is recognised by its content. They are {@link Lettered}: {@code t} goes into a
 * table that exists, {@code s} skips bad rows, {@code r} replaces, {@code n} has New York's times, {@code m} makes many
 * rows, and {@code g} and {@code z} pack the file.
 */
final class FilesTarget implements Target {
    private final Destination destination = new Destination();

    /** Also some that are packed already, so that the packing itself gets damaged. */
    @Override
    public List<byte[]> moreSeeds() throws IOException {
        byte[] file = Texts.unescape("ts,px\\n2026-09-14,1.5\\n");
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] packed : List.of(gzip(file), zip(file))) {
            seeds.add(Texts.unescape(":" + Texts.escape(packed)));
        }
        return seeds;
    }

    @Override
    public void feed(byte[] bytes) throws IOException {
        Lettered input = Lettered.of(bytes);
        byte[] text = input.has('m') ? input.stretched(2000) : input.body();
        byte[] file = input.has('g') ? gzip(text) : input.has('z') ? zip(text) : text;
        ImportOptions options = ImportOptions.into(input.has('t') ? "trades" : "fresh")
                .withSkipBadRows(input.has('s'))
                .withReplace(input.has('r'))
                .withTimeZone(ZoneId.of(input.has('n') ? "America/New_York" : "UTC"));
        try (Session session = destination.database().session()) {
            destination.allOrNothing(() -> {
                ImportReport report = session.importFile(new ByteArrayInputStream(file), "file", options);
                if (report.created()) {
                    assertThat(destination.count("fresh")).as("the rows stored").isEqualTo(report.rows());
                }
            });
        } finally {
            destination.readAndRestore();
        }
    }

    private static byte[] gzip(byte[] text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text);
        }
        return packed.toByteArray();
    }

    private static byte[] zip(byte[] text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            out.putNextEntry(new ZipEntry("rows.csv"));
            out.write(text);
        }
        return packed.toByteArray();
    }

    @Override
    public void close() {
        destination.close();
    }
}
