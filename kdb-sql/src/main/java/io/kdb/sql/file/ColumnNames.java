package io.kdb.sql.file;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes SQL names of a file's headings. Two names match when they come out the same. */
final class ColumnNames {
    private static final Pattern OTHER_CHARACTERS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

    private ColumnNames() {}

    /** {@code Transact. No.} is {@code transact_no}. */
    static String normalize(String heading) {
        String lowerCase = Normalizer.normalize(heading, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return OTHER_CHARACTERS.matcher(lowerCase).replaceAll(" ").strip().replace(' ', '_');
    }

    /** A blank heading gives c and its position, and a repeated one gets _2, _3 and so on. */
    static List<String> of(List<String> headings) {
        List<String> wanted = headings.stream().map(ColumnNames::normalize).toList();
        Set<String> reserved = new HashSet<>(wanted);
        Set<String> names = new LinkedHashSet<>();
        Map<String, Integer> lastCopies = new HashMap<>();
        for (String heading : wanted) {
            String stem = heading.isEmpty() ? "c" + (names.size() + 1) : heading;
            String name = stem;
            while (names.contains(name) || (!name.equals(heading) && reserved.contains(name))) {
                name = stem + "_" + (1 + lastCopies.merge(stem, 1, Integer::sum));
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /** The position of a name in a list, or -1. An exact match wins over one that differs in punctuation. */
    static int indexOf(List<String> names, String name) {
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(name)) {
                return i;
            }
        }
        return names.stream().map(ColumnNames::normalize).toList().indexOf(normalize(name));
    }
}
