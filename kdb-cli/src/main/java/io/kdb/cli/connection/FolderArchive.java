package io.kdb.cli.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A folder of Parquet files as the zip archive in which a server takes it. They come first, which is how the server
 * knows the archive. Of other files only the names are sent, for the server to overlook or to refuse.
 */
final class FolderArchive extends InputStream {
    private static final Set<String> MAGICS = Set.of("PAR1", "PARE");
    private static final int MAGIC_BYTES = 4;
    private static final int BLOCK_BYTES = 64 << 10;

    private final Path folder;
    private final Deque<Path> waiting = new ArrayDeque<>();
    private final Set<Path> parquet = new HashSet<>();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final ZipOutputStream zip = new ZipOutputStream(packed);
    private InputStream file = InputStream.nullInputStream();
    private InputStream ready = InputStream.nullInputStream();
    private boolean ended;

    FolderArchive(Path folder) throws IOException {
        this.folder = folder;
        zip.setLevel(Deflater.NO_COMPRESSION);
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path each : files.filter(path -> !Files.isDirectory(path)).toList()) {
                if (isParquet(each)) {
                    parquet.add(each);
                    waiting.addFirst(each);
                } else {
                    waiting.addLast(each);
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        if (parquet.isEmpty()) {
            throw new IOException("it is a directory with no Parquet file; name the files in it");
        }
    }

    @Override
    public int read() throws IOException {
        return refill() ? ready.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return refill() ? ready.read(into, offset, length) : -1;
    }

    @Override
    public void close() throws IOException {
        try (zip) {
            file.close();
        }
    }

    /** Returns whether bytes are ready. */
    private boolean refill() throws IOException {
        while (ready.available() == 0 && !ended) {
            packed.reset();
            pack();
            ready = new ByteArrayInputStream(packed.toByteArray());
        }
        return ready.available() > 0;
    }

    private void pack() throws IOException {
        byte[] block = file.readNBytes(BLOCK_BYTES);
        if (block.length > 0) {
            zip.write(block);
        } else if (waiting.poll() instanceof Path next) {
            file.close();
            file = parquet.contains(next) ? Files.newInputStream(next) : InputStream.nullInputStream();
            zip.putNextEntry(new ZipEntry(folder.relativize(next).toString().replace(File.separatorChar, '/')));
        } else {
            zip.finish();
            ended = true;
        }
    }

    private static boolean isParquet(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(path)) {
            return MAGICS.contains(new String(bytes.readNBytes(MAGIC_BYTES), ISO_8859_1));
        }
    }
}
