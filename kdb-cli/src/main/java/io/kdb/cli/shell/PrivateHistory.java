package io.kdb.cli.shell;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that takes no input which may hold a password, not even into memory. */
final class PrivateHistory extends DefaultHistory {
    private static final Pattern PASSWORD = Pattern.compile("(?i)pas+w");

    /** {@code KDB_HISTORY}, or else {@code ~/.kdb_history}, created for its owner alone. An empty name means none. */
    static Optional<Path> file() throws IOException {
        String name = System.getenv().getOrDefault("KDB_HISTORY", "~/.kdb_history");
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Path file = Commands.path(name);
        try {
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
        } catch (FileAlreadyExistsException e) {
            if (Files.isDirectory(file) || !Files.isWritable(file)) {
                throw e;
            }
        }
        return Optional.of(file);
    }

    @Override
    public void add(Instant time, String input) {
        if (!mayHoldPassword(input)) {
            super.add(time, input);
        }
    }

    /** Either of two signs is enough, so that one mistyped word lets no password in. */
    static boolean mayHoldPassword(String input) {
        List<String> words = Token.of(input.replace('\\', ' ')).stream()
                .filter(token -> !token.isBlank())
                .map(Token::name)
                .toList();
        for (int i = 1; i < words.size(); i++) {
            boolean second = i == 1 || words.get(i - 2).equals(";");
            if (words.get(i).matches("user|role") && (second || words.get(i - 1).matches("create|alter"))) {
                return true;
            }
        }
        return PASSWORD.matcher(input).find();
    }
}
