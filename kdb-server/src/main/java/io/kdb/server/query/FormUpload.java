package io.kdb.server.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.server.http.Parameters;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * The file in a multipart form, read as it arrives. The fields before it are parameters. It ends only when the whole
 * form has, so a form that is cut short or has a part after the file imports nothing.
 */
final class FormUpload extends Upload {
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int FIELD_BYTES = 1 << 16;
    private static final int MOST_PARTS = 256;

    private final InputStream body;
    private final Parameters parameters;
    private final MultiPart.Parser parser;
    private final Queue<ByteBuffer> content = new ArrayDeque<>();
    private @Nullable String fileName;
    private @Nullable String fault;
    private boolean ended;

    /** Reads up to the start of the file. */
    FormUpload(InputStream body, String contentType, Parameters parameters) throws IOException {
        this.body = body;
        this.parameters = parameters;
        String boundary = MultiPart.extractBoundary(contentType);
        if (boundary == null || boundary.isEmpty()) {
            throw Parameters.invalid("the form's Content-Type has no boundary");
        }
        parser = new MultiPart.Parser(boundary, new Parts());
        parser.setMaxParts(MOST_PARTS);
        parser.setPartHeadersMaxLength(FIELD_BYTES);
        while (fileName == null && !ended) {
            parseBlock();
        }
        if (fileName == null) {
            throw Parameters.invalid("the form has no file; send it as the part named data");
        }
    }

    String fileName() {
        return Objects.requireNonNull(fileName);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        checkFault();
        while (content.isEmpty() && !ended) {
            parseBlock();
        }
        ByteBuffer first = content.peek();
        if (first == null) {
            return -1;
        }
        int count = Math.min(length, first.remaining());
        first.get(into, offset, count);
        if (!first.hasRemaining()) {
            content.remove();
        }
        return count;
    }

    private void parseBlock() throws IOException {
        byte[] block = body.readNBytes(BLOCK_BYTES);
        ended = block.length < BLOCK_BYTES;
        parser.parse(Content.Chunk.from(ByteBuffer.wrap(block), ended));
        checkFault();
    }

    /** Every read after a fault fails too, since a reader that only samples the file ignores the first failure. */
    private void checkFault() {
        if (fault != null) {
            throw Parameters.invalid(fault);
        }
    }

    /** The parser swallows what a listener throws, so this one notes a fault instead. */
    private final class Parts extends MultiPart.AbstractPartsListener {
        private final ByteArrayOutputStream field = new ByteArrayOutputStream();

        @Override
        public void onPartHeaders() {
            if (fileName != null) {
                fault = "the form has a part after its file; send one file, with its options before it or in the URL";
            } else if ("data".equals(getName()) || getFileName() != null) {
                fileName = Objects.requireNonNullElse(getFileName(), "");
            }
        }

        @Override
        public void onPartContent(Content.Chunk chunk) {
            byte[] bytes = BufferUtil.toArray(chunk.getByteBuffer());
            if (fileName == null) {
                field.writeBytes(bytes);
                if (field.size() > FIELD_BYTES) {
                    fault = "the form's field '" + getName() + "' is too long; send a file as the part named data";
                }
            } else if (bytes.length > 0) {
                content.add(ByteBuffer.wrap(bytes));
            }
        }

        @Override
        public void onPart(@Nullable String name, @Nullable String file, HttpFields headers) {
            if (fileName == null) {
                parameters.add(String.valueOf(name), field.toString(UTF_8));
                field.reset();
            }
        }

        @Override
        public void onFailure(Throwable failure) {
            fault = "the form is not valid multipart data: " + failure.getMessage();
        }
    }
}
