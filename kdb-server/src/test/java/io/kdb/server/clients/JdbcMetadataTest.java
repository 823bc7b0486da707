package io.kdb.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What pgJDBC makes of the catalog. Metabase, DBeaver and Tableau see KDB through it. */
class JdbcMetadataTest {
    @AutoClose
    private static final TestServer SERVER = Market.serve();

    @AutoClose
    private Connection connection;

    private DatabaseMetaData metadata;

    @BeforeEach
    void connect() throws SQLException {
        connection = SERVER.connect();
        metadata = connection.getMetaData();
    }

    @Test
    void theServerIsDescribed() throws SQLException {
        assertThat(metadata.getDatabaseMajorVersion()).isEqualTo(15);
        assertThat(connection.getSchema()).isEqualTo("public");
        assertThat(read(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("kdb");
        assertThat(read(metadata.getSchemas(), "TABLE_SCHEM"))
                .containsExactly("information_schema", "pg_catalog", "public");
        assertThat(read(metadata.getTypeInfo(), "TYPE_NAME", "DATA_TYPE"))
                .contains("float8|" + Types.DOUBLE, "_text|" + Types.ARRAY);
        assertThat(metadata.getSQLKeywords().split(",")).contains("limit").doesNotContain("select");
        assertThat(metadata.getMaxColumnNameLength()).isEqualTo(63);
        assertThat(metadata.getDefaultTransactionIsolation()).isNotEqualTo(Connection.TRANSACTION_NONE);
    }

    @Test
    void eachRelationIsListedOnce() throws SQLException {
        String[] types = {"TABLE", "VIEW", "MATERIALIZED VIEW"};
        assertThat(read(metadata.getTables(null, null, "%", types), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactly(
                        "candles|MATERIALIZED VIEW",
                        "totals|MATERIALIZED VIEW",
                        "desks|TABLE",
                        "trades|TABLE",
                        "venues|TABLE",
                        "dear|VIEW");
    }

    @Test
    void eachColumnIsListedOnce() throws SQLException {
        assertThat(read(metadata.getColumns("kdb", "public", "%", "%"), "TABLE_NAME", "COLUMN_NAME", "TYPE_NAME"))
                .containsExactly(
                        "candles|ts|timestamptz",
                        "candles|sym|text",
                        "candles|high|float8",
                        "dear|sym|text",
                        "dear|px|float8",
                        "desks|name|text",
                        "desks|venue|int4",
                        "totals|n|int8",
                        "trades|ts|timestamptz",
                        "trades|sym|text",
                        "trades|px|float8",
                        "trades|qty|int8",
                        "venues|id|int4",
                        "venues|fee|numeric",
                        "venues|lit|bool");
        assertThat(read(
                        metadata.getColumns(null, null, "venues", "fee"),
                        "ORDINAL_POSITION",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "COLUMN_DEF",
                        "IS_NULLABLE"))
                .containsExactly("2|8|4|0.5|YES");
    }

    @Test
    void keysAreListed() throws SQLException {
        assertThat(read(metadata.getPrimaryKeys(null, "public", "venues"), "COLUMN_NAME", "KEY_SEQ", "PK_NAME"))
                .containsExactly("id|1|venues_pkey");
        assertThat(read(metadata.getIndexInfo(null, "public", "venues", true, false), "INDEX_NAME", "COLUMN_NAME"))
                .containsExactly("venues_pkey|id");
        assertThat(read(metadata.getBestRowIdentifier(null, "public", "venues", 0, false), "COLUMN_NAME"))
                .containsExactly("id");
        assertThat(read(
                        metadata.getImportedKeys(null, "public", "desks"),
                        "FKCOLUMN_NAME",
                        "PKTABLE_NAME",
                        "PKCOLUMN_NAME",
                        "DELETE_RULE"))
                .containsExactly("venue|venues|id|" + DatabaseMetaData.importedKeyCascade);
        assertThat(read(metadata.getExportedKeys(null, "public", "venues"), "FKTABLE_NAME"))
                .containsExactly("desks");
        assertThat(read(metadata.getPrimaryKeys(null, "public", "candles"), "COLUMN_NAME"))
                .isEmpty();
    }

    @Test
    void whatKdbLacksIsEmpty() throws SQLException {
        assertThat(read(metadata.getProcedures(null, "public", "%"), "PROCEDURE_NAME"))
                .isEmpty();
        assertThat(read(metadata.getFunctions(null, "public", "%"), "FUNCTION_NAME"))
                .isEmpty();
        assertThat(read(metadata.getFunctionColumns(null, "public", "%", "%"), "COLUMN_NAME"))
                .isEmpty();
        assertThat(read(metadata.getUDTs(null, "public", "%", null), "TYPE_NAME"))
                .isEmpty();
    }

    @Test
    void theOwnerHasThePrivileges() throws SQLException {
        assertThat(read(metadata.getTablePrivileges(null, "public", "trades"), "GRANTEE", "PRIVILEGE"))
                .contains("kdb_admin|SELECT");
        assertThat(read(metadata.getColumnPrivileges(null, "public", "trades", "px"), "GRANTEE", "PRIVILEGE"))
                .contains("kdb_admin|SELECT");
    }

    @Test
    void aReaderSeesItsOwnPrivilegesAndNoOtherUser() throws SQLException {
        try (TestServer server = Market.serve()) {
            server.sql(
                    "CREATE USER root WITH PASSWORD 'first secret' ROLE admin",
                    "CREATE USER viewer WITH PASSWORD 'second secret' ROLE reader");
            try (Connection reader = server.connect("viewer", "second secret");
                    PreparedStatement query = reader.prepareStatement("""
                        SELECT usename, usename = current_user AS me, has_table_privilege('trades', 'SELECT') AS reads,
                          has_table_privilege('trades', 'INSERT') AS writes FROM pg_user""")) {
                assertThat(read(query.executeQuery(), "usename", "me", "reads", "writes"))
                        .containsExactly("viewer|t|t|f");
            }
        }
    }

    @Test
    void aResultDescribesItsColumns() throws SQLException {
        try (PreparedStatement query =
                        connection.prepareStatement("SELECT ts, sym AS name, high, fee FROM candles, venues");
                ResultSet result = query.executeQuery()) {
            ResultSetMetaData columns = result.getMetaData();
            List<String> described = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                described.add(columns.getColumnLabel(i) + "|" + columns.getColumnTypeName(i) + "|"
                        + columns.getColumnClassName(i));
                assertThat(columns.isAutoIncrement(i)).isFalse();
            }
            assertThat(described)
                    .containsExactly(
                            "ts|timestamptz|java.sql.Timestamp",
                            "name|text|java.lang.String",
                            "high|float8|java.lang.Double",
                            "fee|numeric|java.math.BigDecimal");
            assertThat(List.of(columns.getPrecision(4), columns.getScale(4))).containsExactly(8, 4);
            assertThat(columns.isNullable(3)).isEqualTo(ResultSetMetaData.columnNullableUnknown);
        }
    }

    private static List<String> read(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (String column : columns) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }
}
