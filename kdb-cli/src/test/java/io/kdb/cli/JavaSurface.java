package io.kdb.cli;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of {@code io.kdb.api}, and their members that a program can reach. */
final class JavaSurface {
    private static final Path SOURCES = Path.of("../kdb-sql/src/main/java/io/kdb/api");

    private JavaSurface() {}

    static List<String> lines() throws IOException, ClassNotFoundException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(SOURCES)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString().replace(".java", "");
                if (!name.equals("package-info")) {
                    add(Class.forName("io.kdb.api." + name), lines);
                }
            }
        }
        return lines;
    }

    private static void add(Class<?> type, List<String> lines) {
        if (isReachable(type.getModifiers())) {
            Stream.concat(shape(type), members(type))
                    .forEach(line -> lines.add(type.getName() + ": " + line.replace("java.lang.", "")));
            Arrays.stream(type.getDeclaredClasses()).forEach(nested -> add(nested, lines));
        }
    }

    private static Stream<String> shape(Class<?> type) {
        List<String> lines = new ArrayList<>(List.of(type.toGenericString()));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .forEach(parent -> lines.add("is a " + parent.getTypeName()));
        if (type.isRecord()) {
            lines.add("has the components " + Arrays.toString(type.getRecordComponents()));
        }
        if (type.isSealed()) {
            lines.add("permits " + Arrays.toString(type.getPermittedSubclasses()));
        } else if (Modifier.isAbstract(type.getModifiers())) {
            lines.add("asks its subtypes for "
                    + Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getDeclaredMethods()))
                            .filter(method -> Modifier.isAbstract(method.getModifiers()))
                            .map(Method::toGenericString)
                            .distinct()
                            .sorted()
                            .toList());
        }
        return lines.stream();
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> isReachable(member.getModifiers()) && !member.isSynthetic())
                .map(member -> declaration(member).replace(type.getName() + ".", ""));
    }

    private static String declaration(Member member) {
        return switch (member) {
            case Field field -> field.toGenericString();
            case Constructor<?> constructor -> constructor.toGenericString();
            case Method method ->
                method.toGenericString().replace("synchronized ", "")
                        + (method.getAnnotatedReturnType().isAnnotationPresent(Nullable.class) ? ", or null" : "");
            default -> throw new IllegalArgumentException(member.toString());
        };
    }

    private static boolean isReachable(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
