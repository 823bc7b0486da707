package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;

/**
 * A type as written, such as {@code DECIMAL(10, 2)}.
 *
 * @param name in upper case. Names of several words arrive as one: {@code DOUBLE}, {@code VARCHAR}, {@code TIMESTAMP}.
 *     That of an array ends in {@code []}
 */
public record TypeName(Position at, String name, List<Integer> arguments) {}
