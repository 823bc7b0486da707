package io.kdb.sql.setting;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every setting, under PostgreSQL's name where it has one. A value that would change results, and that KDB does not
 * honour, is refused.
 */
@SuppressWarnings("ImmutableEnumChecker") // The values are functions without state.
public enum Setting {
    TIMEZONE("UTC", Values::zone, "The zone of times without an offset, and of calendar buckets."),
    STATEMENT_TIMEOUT(
            "0", Values::duration, "How long a statement may take. With 0 only the database's limit applies."),
    APPLICATION_NAME("", Values.ANY, "What queries() calls the client."),
    OPTIMIZER("on", Values.SWITCH, "Off runs plans as they were bound. The rows are the same."),
    VIEW_REWRITE("on", Values.SWITCH, "Whether a query on a table may be answered from a materialized view."),
    VIEW_GRACE_PERIOD(
            "0", Values::duration, "How far such a view may be behind its table. With 0 the answer is exact."),
    DEFAULT_TRANSACTION_READ_ONLY(
            "off", Values.SWITCH, "Whether transactions refuse writes unless they say otherwise."),
    TRANSACTION_READ_ONLY("off", Values.SWITCH, "Whether this transaction refuses writes."),
    DEFAULT_TRANSACTION_ISOLATION(
            "repeatable read", Values::isolation, "The isolation level of transactions that name none."),
    TRANSACTION_ISOLATION("repeatable read", Values::isolation, "The isolation level of this transaction."),
    CLIENT_ENCODING("UTF8", Values::encoding, "Text is always UTF-8."),
    DATESTYLE("ISO, MDY", Values::dateStyle, "Dates are always written year first."),
    INTERVALSTYLE("postgres", Values.oneOf("postgres"), "Intervals are written like 1 day 02:00:00."),
    EXTRA_FLOAT_DIGITS(
            "1", Values.oneOf("1", "2", "3"), "A double always has the fewest digits that read back the same."),
    SEARCH_PATH("\"$user\", public", Values::searchPath, "All tables are in the schema public."),
    STANDARD_CONFORMING_STRINGS("on", Values.SWITCH.only("on"), "A backslash escapes only in E'...'."),
    ROLE("none", Values.oneOf("none"), "A session cannot act as another user."),
    IDLE_IN_TRANSACTION_SESSION_TIMEOUT("0", Values.oneOf("0"), "Only the server's own limit applies."),
    BYTEA_OUTPUT("hex", Values.oneOf("hex", "escape"), "No effect: there is no such type."),
    CLIENT_MIN_MESSAGES(
            "notice",
            Values.oneOf(
                    "debug5", "debug4", "debug3", "debug2", "debug1", "debug", "log", "notice", "warning", "error"),
            "No effect: notices are always sent."),
    JIT("off", Values.SWITCH, "No effect."),
    LOCK_TIMEOUT("0", Values::duration, "No effect: a transaction holds no locks."),
    ROW_SECURITY("on", Values.SWITCH, "No effect: there are no policies."),
    SYNCHRONOUS_COMMIT(
            "on",
            Values.oneOf("on", "off", "local", "remote_write", "remote_apply"),
            "No effect: every commit is synced."),
    DEFAULT_TABLE_ACCESS_METHOD("heap", Values.oneOf("heap"), "No effect: the catalog gives every table this one."),
    LC_MESSAGES("C", Values.ANY, "No effect: messages are in English."),
    LC_MONETARY("C", Values.oneOf("C"), "No locale applies to money."),
    LC_NUMERIC("C", Values.oneOf("C"), "No locale applies to numbers."),
    LC_TIME("C", Values.oneOf("C"), "No locale applies to times."),
    LC_COLLATE("C", null, "Text sorts by code point."),
    LC_CTYPE("C", null, "No locale applies to letters."),
    SERVER_VERSION("15.0", null, "The version of PostgreSQL whose clients KDB serves."),
    SERVER_VERSION_NUM("150000", null, "That version as a number."),
    SERVER_ENCODING("UTF8", null, "How text is stored."),
    INTEGER_DATETIMES("on", null, "Times are whole numbers."),
    IN_HOT_STANDBY("off", null, "The database is no replica."),
    MAX_IDENTIFIER_LENGTH("63", null, "The longest name that a client should make up."),
    MAX_INDEX_KEYS("32", null, "How many columns of a key the catalog describes."),
    PASSWORD_ENCRYPTION("scram-sha-256", null, "How passwords are stored."),
    SESSION_AUTHORIZATION("", null, "The user."),
    IS_SUPERUSER("off", null, "Whether the user is an admin.");

    /** Those that the PostgreSQL protocol announces at the start, and after each change. */
    static final List<Setting> REPORTED = List.of(
            SERVER_VERSION,
            SERVER_ENCODING,
            CLIENT_ENCODING,
            APPLICATION_NAME,
            DATESTYLE,
            INTERVALSTYLE,
            TIMEZONE,
            INTEGER_DATETIMES,
            STANDARD_CONFORMING_STRINGS,
            IS_SUPERUSER,
            SESSION_AUTHORIZATION,
            DEFAULT_TRANSACTION_READ_ONLY,
            IN_HOT_STANDBY);

    private final String initial;
    private final @Nullable Values values;
    private final String description;

    /** @param values absent if it cannot be set */
    Setting(String initial, @Nullable Values values, String description) {
        this.initial = initial;
        this.values = values;
        this.description = description;
    }

    public static Optional<Setting> find(String name) {
        return Arrays.stream(values())
                .filter(setting -> setting.name().equalsIgnoreCase(name))
                .findAny();
    }

    public static Setting named(String name) {
        return find(name)
                .orElseThrow(() -> new SqlException(
                        SqlState.UNDEFINED_OBJECT, "unknown setting '" + name + "' (SHOW ALL lists them)"));
    }

    public String initial() {
        return initial;
    }

    public String description() {
        return description;
    }

    public boolean isFixed() {
        return values == null;
    }

    /** Whether it lasts for one transaction, however it is set. */
    public boolean isOfTransaction() {
        return this == TRANSACTION_READ_ONLY || this == TRANSACTION_ISOLATION;
    }

    String read(String text) {
        if (values == null) {
            throw new SqlException(SqlState.CANT_CHANGE_RUNTIME_PARAM, "setting '" + this + "' cannot be changed");
        }
        try {
            return values.read(text);
        } catch (Values.Refusal e) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, this + " is " + e.getMessage() + ", not '" + text + "'")
                    .causedBy(e);
        }
    }

    /** The name as PostgreSQL spells it. */
    @Override
    public String toString() {
        return switch (this) {
            case TIMEZONE -> "TimeZone";
            case DATESTYLE -> "DateStyle";
            case INTERVALSTYLE -> "IntervalStyle";
            default -> name().toLowerCase(Locale.ROOT);
        };
    }
}
