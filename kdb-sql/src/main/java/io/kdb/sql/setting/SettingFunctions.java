package io.kdb.sql.setting;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.INT;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.SqlFunction;
import io.kdb.store.column.DataType;
import java.util.List;

/** The functions that read and change one session's settings. */
public final class SettingFunctions {
    private SettingFunctions() {}

    public static List<SqlFunction> of(SessionOptions options, int sessionId) {
        return List.of(
                function(
                        "current_setting",
                        "The value of a setting. With true, an unknown name gives NULL.",
                        takes(STRING).rows(STRING, row -> options.get(Setting.named(row.text(0)))),
                        takes(STRING, BOOLEAN)
                                .rows(
                                        STRING,
                                        row -> row.integer(1) == 0
                                                ? options.get(Setting.named(row.text(0)))
                                                : Setting.find(row.text(0))
                                                        .map(options::get)
                                                        .orElse(null))),
                function(
                        "set_config",
                        "Changes a setting, with true for this transaction only, and gives its new value.",
                        takes(STRING, STRING, BOOLEAN)
                                .binds(
                                        STRING,
                                        site -> site.volatileRows(DataType.STRING, row -> {
                                            Setting setting = Setting.named(row.text(0));
                                            options.set(setting, row.text(1), row.integer(2) != 0);
                                            return options.get(setting);
                                        }))),
                function(
                        "pg_advisory_unlock_all",
                        "Does nothing, since a session holds no locks. Pools call it.",
                        takes().binds(STRING, _ -> new Literal("", DataType.STRING))),
                function(
                        "pg_backend_pid",
                        "The number of this session.",
                        takes().binds(INT, _ -> new Literal((long) sessionId, DataType.INT))));
    }
}
