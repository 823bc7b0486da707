package io.kdb.store.io;

import io.kdb.store.io.StoreException.Kind;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Runs a file operation, and words its failure as "cannot VERB FILE: CAUSE". */
final class FileCall {
    interface Query<T> {
        T get() throws IOException;
    }

    interface Action {
        void run() throws IOException;
    }

    private FileCall() {}

    static <T> T get(String verb, Path file, Query<T> query) {
        try {
            return query.get();
        } catch (IOException e) {
            throw failure(verb, file, e);
        }
    }

    static void run(String verb, Path file, Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw failure(verb, file, e);
        }
    }

    private static StoreException failure(String verb, Path file, IOException e) {
        String cause = cause(e);
        // Java gives no error number, only the system's words for ENOSPC and EDQUOT.
        boolean full = cause.contains("No space left") || cause.contains("quota exceeded");
        return new StoreException(full ? Kind.DISK_FULL : Kind.IO, "cannot " + verb + " " + file + ": " + cause, e);
    }

    private static String cause(IOException e) {
        return switch (e) {
            case NoSuchFileException _ -> "no such file or directory";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file of that name exists";
            case NotDirectoryException _ -> "not a directory";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> e.getMessage() == null ? e.getClass().getSimpleName() : e.getMessage();
        };
    }
}
