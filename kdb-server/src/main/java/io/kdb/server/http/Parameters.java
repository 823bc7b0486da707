package io.kdb.server.http;

import io.javalin.http.Context;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** The named values of a request, from its URL and its form. Bytes that are not UTF-8 are refused, never replaced. */
public final class Parameters {
    private static final int MOST_VALUES = 10_000;

    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private final Set<String> asked = new TreeSet<>();
    private int count;

    public Parameters(Context context) {
        this(Connections.requestOf(context));
    }

    public Parameters(Request request) {
        if (request.getHttpURI().getQuery() instanceof String encoded) {
            addEncoded(encoded);
        }
    }

    public static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }

    public void addEncoded(String form) {
        try {
            UrlEncoded.decodeUtf8To(form, 0, form.length(), this::add);
        } catch (IllegalArgumentException e) {
            throw invalid("the parameters are not URL-encoded UTF-8; write % as %25")
                    .causedBy(e);
        }
    }

    public void add(String name, String value) {
        if (++count > MOST_VALUES) {
            throw invalid("a request can have at most " + MOST_VALUES + " parameters");
        }
        values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value);
    }

    public List<String> all(String name) {
        asked.add(name);
        return values.getOrDefault(name, List.of());
    }

    @Nullable
    public String text(String name) {
        List<String> given = all(name);
        if (given.size() > 1) {
            throw invalid("the parameter " + name + " is given more than once");
        }
        return given.isEmpty() ? null : given.getFirst();
    }

    /** A name with no value means true. */
    @Nullable
    public Boolean flag(String name) {
        String text = text(name);
        return text == null
                ? null
                : switch (text.toLowerCase(Locale.ROOT)) {
                    case "", "true", "1" -> true;
                    case "false", "0" -> false;
                    default -> throw invalid(name + " is true or false, not '" + text + "'");
                };
    }

    public boolean isOn(String name) {
        return Boolean.TRUE.equals(flag(name));
    }

    /** Refuses a parameter that nobody has asked for. */
    public void refuseOthers() {
        for (String name : values.keySet()) {
            if (!asked.contains(name)) {
                throw invalid("unknown parameter '" + name + "' (there are: " + String.join(" ", asked) + ")");
            }
        }
    }
}
