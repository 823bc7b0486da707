package io.kdb.sql.file.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.KdbException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class DamagedParquetTest extends Imports {
    private static final Path SOUND = COMMITTED.resolve("pandas/pages_v2.parquet");
    private static final int CHANGES = Integer.getInteger("kdb.parquet.changes", 300);

    @Test
    void aFileThatIsCutShort() throws IOException {
        byte[] bytes = Files.readAllBytes(SOUND);
        for (int length : new int[] {5, 11, bytes.length / 2, bytes.length - 1}) {
            refusal(save(Arrays.copyOf(bytes, length))).contains("it was cut short");
        }
    }

    @Test
    void aChangedPageAfterRowsThatWereSound() throws IOException {
        byte[] bytes = Files.readAllBytes(SOUND);
        ColumnMetaData chunk =
                footer(bytes).getRow_groups().getLast().getColumns().getFirst().getMeta_data();
        bytes[(int) (chunk.getData_page_offset() + chunk.getTotal_compressed_size() - 1)] ^= 1;
        refusal(save(bytes))
                .contains("column 'delta', from row 49: the file is damaged: a page does not match its checksum");
    }

    @Test
    void anEncryptedFileWithItsFooterHiddenOrPlain() throws IOException {
        byte[] bytes = Files.readAllBytes(SOUND);
        bytes[3] = bytes[bytes.length - 1] = 'E';
        refusal(save(bytes)).contains("is encrypted");
        refusal(changed(footer -> footer.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1()))))
                .contains("is encrypted");
    }

    @Test
    void aFooterThatContradictsTheFile() throws IOException {
        refusal(changed(footer -> footer.setNum_rows(59))).contains("do not add up");
        refusal(changed(footer -> firstChunk(footer).setNum_values(1))).contains("differ on column 'delta'");
        refusal(changed(footer -> firstChunk(footer).setData_page_offset(1 << 20)))
                .contains("outside the file");
        refusal(changed(footer -> firstChunk(footer).setCodec(CompressionCodec.LZO)))
                .contains("compressed with LZO");
    }

    /** Without checksums a changed value cannot be noticed, but no change may fail in any other way than as the file's. */
    @Test
    void anyChangedByteGivesAllRowsOrAnErrorOfTheFile() throws IOException {
        String query = "SELECT n, n % 3 AS few, 'text ' || n AS note, nullif(n % 4, 0) / 2 AS px FROM range(60) r(n)";
        byte[][] files = {
            Files.readAllBytes(SOUND),
            Files.readAllBytes(write("f.parquet", query, ", COMPRESSION uncompressed")),
            Files.readAllBytes(write("f.parquet", query, ", COMPRESSION uncompressed, PARQUET_VERSION V2"))
        };
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < CHANGES; round++) {
            byte[] bytes = files[round % files.length].clone();
            bytes[random.nextInt(6, bytes.length)] ^= (byte) random.nextInt(1, 256);
            try {
                assertThat(load(save(bytes), INTO_T.withDryRun(true)).rows()).isEqualTo(60);
            } catch (KdbException e) {
                assertThat(e.sqlState()).as("round %d: %s", round, e).doesNotStartWith("XX");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(CHANGES / 10);
    }

    /** The library would ask for gigabytes. */
    @Test
    void aHugeCountInAPage() throws IOException {
        String plainly = ", COMPRESSION uncompressed, PARQUET_VERSION V2, DICTIONARY_SIZE_LIMIT 1";
        byte[] sound = Files.readAllBytes(write("f.parquet", "SELECT n FROM range(60) r(n)", plainly));
        String twoBytesForSixtyOnes = "02000000" + "7801";
        String blocksOfDeltas = "8010" + "08";
        String huge = "ffffff7f";
        refusal(overwritten(sound, twoBytesForSixtyOnes, "04000000" + huge)).contains("a run makes no sense");
        refusal(overwritten(sound, blocksOfDeltas, huge)).contains("deltas make no sense");
        refusal(overwritten(sound, blocksOfDeltas, blocksOfDeltas + huge)).contains("deltas make no sense");
    }

    /** Writes some bytes from where others start. Both are in hexadecimal. */
    private Path overwritten(byte[] file, String found, String written) throws IOException {
        String hex = HexFormat.of().formatHex(file);
        int at = hex.indexOf(found);
        return save(HexFormat.of().parseHex(hex.substring(0, at) + written + hex.substring(at + written.length())));
    }

    private Path changed(Consumer<FileMetaData> change) throws IOException {
        byte[] bytes = Files.readAllBytes(SOUND);
        FileMetaData footer = footer(bytes);
        change.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, footerStart(bytes));
        Util.writeFileMetaData(footer, out);
        new DataOutputStream(out).writeInt(Integer.reverseBytes(out.size() - footerStart(bytes)));
        out.write("PAR1".getBytes(US_ASCII));
        return save(out.toByteArray());
    }

    private static ColumnMetaData firstChunk(FileMetaData footer) {
        return footer.getRow_groups().getFirst().getColumns().getFirst().getMeta_data();
    }

    private static FileMetaData footer(byte[] file) throws IOException {
        return Util.readFileMetaData(new ByteArrayInputStream(file, footerStart(file), file.length));
    }

    private static int footerStart(byte[] file) {
        int end = file.length - 8;
        return end - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("damaged.parquet"), bytes);
    }
}
